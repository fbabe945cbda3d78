// The time of a captured process.
//
// One thread sets the pace: the last to end a frame, or before that the first with a context, or
// before that the main one. Time moves when it ends a frame, waits, or spins on the clock. Each
// time, it lets the other threads do all that they can, so that their work takes no time at all.
//
// The others, the helpers, wait for the time to come. If the pacer stalls, perhaps for one of them,
// they go on in real time, each with a lead of its own that the pacer never sees.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ctime>

namespace rc::preload {

using Time = std::int64_t;  // in nanoseconds; as a moment, since the process began

inline constexpr Time microsecond = 1000;
inline constexpr Time millisecond = 1000 * microsecond;
inline constexpr Time second = 1000 * millisecond;
inline constexpr Time forever = 4'000'000'000 * second;

// What the clocks read at first. The steady one is not 0, which programs take for "never".
inline constexpr Time first_date = 946'684'800 * second;  // 2000-01-01 00:00 UTC
inline constexpr Time first_uptime = 1000 * second;

constexpr Time to_time(const timespec& time) {
  return time.tv_sec >= forever / second ? forever
                                         : std::max<Time>(time.tv_sec, -1) * second + time.tv_nsec;
}

constexpr timespec to_timespec(Time time) { return {time / second, time % second}; }

// Of a deadline on either clock. They are decades apart, so we need not be told which.
constexpr Time to_moment(const timespec& deadline) {
  const Time time = to_time(deadline);
  return time - (time > first_date / 2 ? first_date : first_uptime);
}

// Negative if there is no such clock.
Time real_time(clockid_t clock = CLOCK_MONOTONIC);
void really_sleep(Time duration);

// As this thread sees it.
Time now();

// The same, for the program, which may be spinning until it changes.
Time read_clock();

// If this is the pacer, until the other threads rest. No time passes.
void let_others_work();

// The real wait, for at most the given real time. True if anything but that limit ended it.
class Attempt {
 public:
  template <class Function>
  Attempt(const Function& function)
      : function_(&function), call_([](const void* erased, Time limit) -> bool {
          return (*static_cast<const Function*>(erased))(limit);
        }) {}

  bool operator()(Time limit) const { return call_(function_, limit); }

 private:
  const void* function_;
  bool (*call_)(const void*, Time);
};

enum class Awaited { nothing, condition, other };

// Makes attempts until one is true or the moment has come. The last one's errno stays.
bool wait_until(Time moment, Awaited awaited, Attempt attempt);

}  // namespace rc::preload
