// Reading the time, and sleeping. Programs reach the vDSO through these functions too.
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <unistd.h>

#include <cerrno>

#include "gl_driver/preload/replace.h"
#include "gl_driver/preload/timeline.h"

namespace rc::preload {
namespace {

// Clocks of processor time start at 0, and the process is always busy.
Time start_of(clockid_t id) {
  switch (id) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_REALTIME_ALARM:
    case CLOCK_TAI: return first_date;
    case CLOCK_PROCESS_CPUTIME_ID:
    case CLOCK_THREAD_CPUTIME_ID: return 0;
    default: return id < 0 ? 0 : first_uptime;
  }
}

timeval to_timeval(Time time) { return {time / second, time % second / microsecond}; }

// Returns 0 or an error's number.
int sleep_until(Time moment, timespec* rest) {
  const bool is_interrupted = wait_until(moment, Awaited::nothing, [](Time limit) {
    const timespec time = to_timespec(limit);
    return REAL(nanosleep)(&time, nullptr) != 0;
  });
  if (is_interrupted && rest != nullptr) *rest = to_timespec(std::max<Time>(moment - now(), 0));
  return is_interrupted ? EINTR : 0;
}

}  // namespace

REPLACE(int, clock_gettime, clockid_t id, timespec* time) {
  const int status = REAL(clock_gettime)(id, time);
  if (status == 0) *time = to_timespec(start_of(id) + read_clock());
  return status;
}

REPLACE(int, gettimeofday, timeval* time, struct timezone* zone) {
  if (time != nullptr) *time = to_timeval(first_date + read_clock());
  if (zone != nullptr) *zone = {};
  return 0;
}

REPLACE(time_t, time, time_t* copy) {
  const time_t seconds = (first_date + read_clock()) / second;
  if (copy != nullptr) *copy = seconds;
  return seconds;
}

REPLACE(int, timespec_get, timespec* time, int base) {
  return base == TIME_UTC && replaced_clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

REPLACE(int, ftime, timeb* time) {
  const Time date = first_date + read_clock();
  *time = {date / second, static_cast<unsigned short>(date % second / millisecond)};
  return 0;
}

REPLACE(clock_t, clock) { return read_clock() / (second / CLOCKS_PER_SEC); }

REPLACE(clock_t, times, tms* usage) {
  const Time tick = second / sysconf(_SC_CLK_TCK);
  if (usage != nullptr) *usage = {.tms_utime = now() / tick};
  return (first_uptime + read_clock()) / tick;
}

REPLACE(int, getrusage, int who, rusage* usage) {
  const int status = REAL(getrusage)(static_cast<__rusage_who_t>(who), usage);
  if (status != 0) return status;
  usage->ru_utime = to_timeval(who == RUSAGE_CHILDREN ? 0 : read_clock());
  usage->ru_stime = {};
  return 0;
}

REPLACE(int, clock_nanosleep, clockid_t id, int flags, const timespec* time, timespec* rest) {
  if (time->tv_sec < 0 || time->tv_nsec < 0 || time->tv_nsec >= second) return EINVAL;
  return (flags & TIMER_ABSTIME) != 0 ? sleep_until(to_time(*time) - start_of(id), nullptr)
                                      : sleep_until(now() + to_time(*time), rest);
}

REPLACE(int, nanosleep, const timespec* time, timespec* rest) {
  const int error = replaced_clock_nanosleep(CLOCK_MONOTONIC, 0, time, rest);
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

REPLACE(int, thrd_sleep, const timespec* time, timespec* rest) {
  return replaced_nanosleep(time, rest);
}

REPLACE(int, usleep, useconds_t microseconds) {
  return sleep_until(now() + microseconds * microsecond, nullptr) == 0 ? 0 : -1;
}

REPLACE(unsigned, sleep, unsigned seconds) {
  timespec rest{};
  sleep_until(now() + seconds * second, &rest);
  return rest.tv_sec;
}

}  // namespace rc::preload
