#include "gl_driver/drawing/thread_pool.h"

#include <pthread.h>
#include <sched.h>

#include <charconv>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <new>
#include <string>
#include <string_view>
#include <thread>

#include "base/errors.h"

namespace rc::gl {
namespace {

constexpr int most_threads = 1024;

int thread_count_setting() {
  const char* setting = std::getenv("RENDER_CUBE_JOBS");
  const std::string_view text = setting != nullptr ? setting : "";
  if (text.empty()) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  }
  int count = 0;
  const char* end = std::from_chars(text.begin(), text.end(), count).ptr;
  if (end != text.end() || count < 1 || count > most_threads) {
    throw InputError("RENDER_CUBE_JOBS is \"" + std::string(text) + "\"; give a number from 1 to " +
                     std::to_string(most_threads));
  }
  return count;
}

// Threads that help one caller at a time. They, and so this, last as long as the process.
class Workers {
 public:
  // False, with nothing done, while another context has them.
  bool try_run(int jobs, const std::function<void(int)>& work) {
    std::unique_lock lock(mutex_);
    if (work_ != nullptr) return false;
    start(jobs - 1);
    work_ = &work;
    unclaimed_ = unfinished_ = jobs;
    has_work_.notify_all();
    while (unclaimed_ > 0) do_one_job(lock);
    is_done_.wait(lock, [&] { return unfinished_ == 0; });
    work_ = nullptr;
    return true;
  }

 private:
  // A new thread has the caller's floating-point mode, which is the standard one, and leaves all
  // signals to the host.
  void start(int count) {
    if (thread_count_ >= count) return;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (; thread_count_ < count; ++thread_count_) {
      try {
        std::thread([this] { serve(); }).detach();
      } catch (const std::exception&) {
        // The others take its jobs.
      }
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      has_work_.wait(lock, [&] { return unclaimed_ > 0; });
      do_one_job(lock);
    }
  }

  void do_one_job(std::unique_lock<std::mutex>& lock) {
    const int job = --unclaimed_;
    lock.unlock();
    (*work_)(job);
    lock.lock();
    if (--unfinished_ == 0) is_done_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_done_;
  const std::function<void(int)>* work_ = nullptr;
  int thread_count_ = 0;
  int unclaimed_ = 0;
  int unfinished_ = 0;
};

Workers& process_workers() {
  static Workers& workers = []() -> Workers& {
    // A child has none of the workers, and their locks may be held for ever. So it starts afresh.
    pthread_atfork(nullptr, nullptr, [] { new (&process_workers()) Workers; });
    return *new Workers;  // hosts draw from their exit handlers
  }();
  return workers;
}

}  // namespace

ThreadPool::ThreadPool() : count_(thread_count_setting()) {}

void ThreadPool::run(int jobs, const std::function<void(int)>& work) {
  if (jobs > 1 && process_workers().try_run(jobs, work)) return;
  for (int job = 0; job < jobs; ++job) work(job);
}

}  // namespace rc::gl
