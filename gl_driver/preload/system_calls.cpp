// syscall(), through which libraries reach futexes, and what older C libraries had no function for.
#include <linux/futex.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>

#include "gl_driver/preload/random.h"
#include "gl_driver/preload/replace.h"
#include "gl_driver/preload/timeline.h"

namespace rc::preload {
namespace {

// FUTEX_WAIT takes a duration, and FUTEX_WAIT_BITSET a deadline.
long wait_on_futex(long word, int operation, long value, const timespec& time, long bits) {
  const bool is_relative = (operation & FUTEX_CMD_MASK) == FUTEX_WAIT;
  const Time moment = is_relative ? now() + to_time(time) : to_moment(time);
  long result = 0;
  wait_until(moment, Awaited::condition, [&](Time limit) {
    const timespec end = to_timespec(real_time() + limit);
    result = REAL(syscall)(SYS_futex, word, FUTEX_WAIT_BITSET | (operation & FUTEX_PRIVATE_FLAG),
                           value, &end, 0, is_relative ? FUTEX_BITSET_MATCH_ANY : bits);
    return result != -1 || errno != ETIMEDOUT;
  });
  return result;
}

// Becomes whichever pointer is wanted.
struct Address {
  long value;

  template <class T>
  operator T*() const {
    return reinterpret_cast<T*>(value);
  }
};

}  // namespace

// The named functions are ours too.
REPLACE(long, syscall, long number, long a, long b, long c, long d, long e, long f) {
  const auto clock_id = static_cast<clockid_t>(a);
  const auto operation = static_cast<int>(b);
  const int command = operation & FUTEX_CMD_MASK;
  switch (number) {
    case SYS_clock_gettime: return clock_gettime(clock_id, Address{b});
    case SYS_gettimeofday: return a != 0 ? gettimeofday(Address{a}, Address{b}) : 0;
#ifdef SYS_time
    case SYS_time: return time(Address{a});
#endif
    case SYS_nanosleep: return nanosleep(Address{a}, Address{b});
    case SYS_clock_nanosleep:
      errno = clock_nanosleep(clock_id, static_cast<int>(b), Address{c}, Address{d});
      return errno == 0 ? 0 : -1;
    case SYS_getrandom: return fill_randomly(Address{a}, b);
    case SYS_futex:
      if (d == 0 || (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET)) break;
      return wait_on_futex(a, operation, c, *reinterpret_cast<const timespec*>(d), f);
    default: break;
  }
  return REAL(syscall)(number, a, b, c, d, e, f);
}

}  // namespace rc::preload
