// Waiting for other threads until a deadline. The kernel would take ours for a real one.
#include <linux/futex.h>
#include <mqueue.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>

#include "gl_driver/preload/replace.h"
#include "gl_driver/preload/timeline.h"

namespace rc::preload {
namespace {

// The real wait keeps its mutex between attempts, and would miss a signal there. So a timed wait
// is one for a count of the condition's signals. Conditions may share one, as POSIX lets a wait end
// for no reason.
struct Signals {
  std::atomic<std::uint32_t> count = 0;
  std::atomic<int> waiters = 0;
};

Signals& signals_of(const void* condition) {
  static constinit std::array<Signals, 4093> table{};
  return table[reinterpret_cast<std::uintptr_t>(condition) % table.size()];
}

void count_signal(const void* condition) {
  Signals& signals = signals_of(condition);
  ++signals.count;
  if (signals.waiters > 0) REAL(syscall)(SYS_futex, &signals.count, FUTEX_WAKE_PRIVATE, INT_MAX);
}

int wait_for_signal(const void* condition, pthread_mutex_t* mutex, const timespec* deadline) {
  Signals& signals = signals_of(condition);
  const std::uint32_t seen = signals.count;
  if (const int error = pthread_mutex_unlock(mutex)) return error;
  ++signals.waiters;
  const bool is_signalled = wait_until(to_moment(*deadline), Awaited::condition, [&](Time limit) {
    const timespec time = to_timespec(limit);
    return REAL(syscall)(SYS_futex, &signals.count, FUTEX_WAIT_PRIVATE, seen, &time) == 0 ||
           errno != ETIMEDOUT;
  });
  --signals.waiters;
  const int error = pthread_mutex_lock(mutex);
  pthread_testcancel();
  return error != 0 ? error : is_signalled ? 0 : ETIMEDOUT;
}

// `wait` takes a real date. It returns `timed_out` then, and if that is -1, errno says so too.
template <class Wait>
auto wait_by_deadline(const timespec* deadline, int timed_out, const Wait& wait) {
  decltype(wait(deadline)) result = 0;
  wait_until(deadline != nullptr ? to_moment(*deadline) : forever, Awaited::other, [&](Time limit) {
    const timespec date = to_timespec(real_time(CLOCK_REALTIME) + limit);
    result = wait(&date);
    return result != timed_out || (timed_out == -1 && errno != ETIMEDOUT);
  });
  return result;
}

}  // namespace

// Without a version, some C libraries give the functions for conditions of an older layout.
REPLACE(int, pthread_cond_signal, pthread_cond_t* condition) {
  count_signal(condition);
  return REAL_OF_VERSION(pthread_cond_signal, "GLIBC_2.3.2")(condition);
}

REPLACE(int, pthread_cond_broadcast, pthread_cond_t* condition) {
  count_signal(condition);
  return REAL_OF_VERSION(pthread_cond_broadcast, "GLIBC_2.3.2")(condition);
}

REPLACE(int, pthread_cond_timedwait, void* condition, pthread_mutex_t* mutex,
        const timespec* deadline) {
  return wait_for_signal(condition, mutex, deadline);
}

REPLACE(int, pthread_cond_clockwait, void* condition, pthread_mutex_t* mutex, clockid_t /*id*/,
        const timespec* deadline) {
  return wait_for_signal(condition, mutex, deadline);
}

REPLACE(int, cnd_signal, cnd_t* condition) {
  count_signal(condition);
  return REAL(cnd_signal)(condition);
}

REPLACE(int, cnd_broadcast, cnd_t* condition) {
  count_signal(condition);
  return REAL(cnd_broadcast)(condition);
}

REPLACE(int, cnd_timedwait, void* condition, pthread_mutex_t* mutex, const timespec* deadline) {
  const int error = wait_for_signal(condition, mutex, deadline);
  return error == 0 ? thrd_success : error == ETIMEDOUT ? thrd_timedout : thrd_error;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define BY_DEADLINE(timed_out, name, ...)                                                         \
  {                                                                                               \
    return wait_by_deadline(deadline, timed_out,                                                  \
                            [&](const timespec* date) { return REAL(name)(__VA_ARGS__, date); }); \
  }

// A function of an object and a date, and its twin that is told the clock.
#define REPLACE_TIMED(timed_out, name, twin, Object)                             \
  REPLACE(int, name, Object* object, const timespec* deadline)                   \
  BY_DEADLINE(timed_out, name, object)                                           \
  REPLACE(int, twin, Object* object, clockid_t /*id*/, const timespec* deadline) \
  BY_DEADLINE(timed_out, name, object)
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
REPLACE_TIMED(-1, sem_timedwait, sem_clockwait, sem_t)
REPLACE_TIMED(ETIMEDOUT, pthread_mutex_timedlock, pthread_mutex_clocklock, pthread_mutex_t)
REPLACE_TIMED(ETIMEDOUT, pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock, pthread_rwlock_t)
REPLACE_TIMED(ETIMEDOUT, pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, pthread_rwlock_t)

REPLACE(int, mtx_timedlock, mtx_t* mutex, const timespec* deadline)
BY_DEADLINE(thrd_timedout, mtx_timedlock, mutex)

REPLACE(int, pthread_timedjoin_np, pthread_t thread, void** result, const timespec* deadline)
BY_DEADLINE(ETIMEDOUT, pthread_timedjoin_np, thread, result)

REPLACE(int, pthread_clockjoin_np, pthread_t thread, void** result, clockid_t /*id*/,
        const timespec* deadline)
BY_DEADLINE(ETIMEDOUT, pthread_timedjoin_np, thread, result)

REPLACE(ssize_t, mq_timedreceive, mqd_t queue, char* bytes, std::size_t room, unsigned* priority,
        const timespec* deadline)
BY_DEADLINE(-1, mq_timedreceive, queue, bytes, room, priority)

REPLACE(int, mq_timedsend, mqd_t queue, const char* bytes, std::size_t count, unsigned priority,
        const timespec* deadline)
BY_DEADLINE(-1, mq_timedsend, queue, bytes, count, priority)
// clang-format on

}  // namespace rc::preload
