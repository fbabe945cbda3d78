// Users of conda often put its libraries first in LD_LIBRARY_PATH. Of what this program takes from
// libstdc++, version 11 lacks only condition_variable::wait, so the program has one of its own.
#include <pthread.h>

#include <condition_variable>
#include <mutex>

namespace rc::cli {

void wait_on(std::condition_variable* condition, std::unique_lock<std::mutex>& lock) __asm__(
    "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE");

void wait_on(std::condition_variable* condition, std::unique_lock<std::mutex>& lock) {
  pthread_cond_wait(condition->native_handle(), lock.mutex()->native_handle());
}

}  // namespace rc::cli
