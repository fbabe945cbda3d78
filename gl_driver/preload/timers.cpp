#include "gl_driver/preload/timers.h"

#include <poll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <array>
#include <span>

#include "gl_driver/preload/replace.h"

namespace rc::preload {
namespace {

struct Timer {
  std::atomic<Time> moment = 0;  // 0 unless it is set
  std::atomic<Time> interval = 0;
  std::atomic<pid_t> owner = 0;
};

// By descriptor. Timers beyond these keep the real time.
constinit std::array<Timer, 1024> timers{};
constinit std::atomic<int> timers_in_use = 0;

itimerspec remainder_of(const Timer& timer) {
  return {to_timespec(timer.interval), to_timespec(std::max<Time>(timer.moment - now(), 0))};
}

}  // namespace

void fire_timers() {
  for (int descriptor = 0; descriptor < timers_in_use; ++descriptor) {
    Timer& timer = timers[descriptor];
    const Time moment = timer.moment;
    const Time interval = timer.interval;
    if (moment == 0 || moment > now()) continue;
    timer.moment = interval > 0 ? now() + interval - (now() - moment) % interval : 0;
    const itimerspec at_once{.it_value = {.tv_nsec = 1}};
    pollfd expiry{descriptor, POLLIN};
    if (REAL(timerfd_settime)(descriptor, 0, &at_once, nullptr) == 0) {
      REAL(poll)(&expiry, 1, 10);
    } else {
      timer.moment = 0;  // it was closed
    }
  }
}

Time next_timer() {
  Time earliest = forever;
  for (const Timer& timer : std::span(timers).first(timers_in_use)) {
    const Time moment = timer.moment;
    if (moment != 0 && timer.owner == gettid()) earliest = std::min(earliest, moment);
  }
  return earliest;
}

bool is_timer(int descriptor) {
  return descriptor >= 0 && descriptor < timers_in_use && timers[descriptor].moment != 0;
}

REPLACE(int, timerfd_settime, int descriptor, int flags, const itimerspec* wanted,
        itimerspec* before) {
  const Time value = to_time(wanted->it_value);
  const Time moment =
      (flags & TFD_TIMER_ABSTIME) != 0 ? to_moment(wanted->it_value) : now() + value;
  if (descriptor >= std::ssize(timers)) {
    const Time delay = value == 0 ? 0 : std::max<Time>(moment - now(), 1);
    const itimerspec real{wanted->it_interval, to_timespec(delay)};
    return REAL(timerfd_settime)(descriptor, 0, &real, before);
  }
  const itimerspec disarmed{};
  if (REAL(timerfd_settime)(descriptor, 0, &disarmed, nullptr) != 0) return -1;
  Timer& timer = timers[descriptor];
  if (before != nullptr) *before = remainder_of(timer);
  timer.owner = gettid();
  timer.interval = to_time(wanted->it_interval);
  timer.moment = value == 0 ? 0 : moment > 0 ? moment : -1;
  timers_in_use = std::max<int>(timers_in_use, descriptor + 1);
  fire_timers();
  return 0;
}

REPLACE(int, timerfd_gettime, int descriptor, itimerspec* rest) {
  const int status = REAL(timerfd_gettime)(descriptor, rest);
  if (status == 0 && is_timer(descriptor)) *rest = remainder_of(timers[descriptor]);
  return status;
}

}  // namespace rc::preload
