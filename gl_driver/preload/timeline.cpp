#include "gl_driver/preload/timeline.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "gl_driver/preload/replace.h"
#include "gl_driver/preload/threads.h"
#include "gl_driver/preload/timers.h"

namespace rc::preload {
namespace {

// A loop that reads the clock this often is waiting for it. Whenever it is found out, it ends at
// the same time, so the first count can be far above what a program reads for other reasons.
constexpr int readings_of_first_spin = 200'000;
constexpr int readings_of_later_spins = 2000;
constexpr int readings_per_millisecond = 200;

// In real time: how long the pacer may be blocked, or busy, before it counts as stalled.
constexpr Time longest_block = 250 * millisecond;
constexpr Time longest_work = 5 * second;

constinit std::atomic<Time> shared_time = 0;
constinit std::atomic<pid_t> pacer = 0;  // 0 for the main thread
constinit std::atomic<bool> is_delivering = false;
constinit std::atomic<Time> last_move = 0;  // in real time

// Frames follow a grid, so that a shorter wait between two of them changes neither.
struct FrameGrid {
  Time origin = 0;
  std::int64_t frames = 0;
  bool was_late = false;
};
constinit FrameGrid grid;
constinit int free_naps = 20;  // before the first frame

struct ThreadTime {
  Time lead = 0;
  int readings = 0;  // since it last waited or ended a frame
  bool has_spun = false;
  bool has_asked = false;  // others to work, since its last reading
  int waits_in_vain = 0;
};
[[gnu::tls_model("initial-exec")]] constinit thread_local ThreadTime own;

pid_t pacer_id() { return pacer != 0 ? pacer.load() : real_process_id(); }

// Returns whether some thread is still busy.
bool move_to(Time moment) {
  const int error = errno;
  shared_time = std::max<Time>(shared_time, moment - own.lead);
  fire_timers();
  const bool is_busy = !wait_for_other_threads(shared_time);
  last_move = real_time();
  errno = error;
  return is_busy;
}

bool has_pacer_stalled() {
  static constinit std::atomic<Time> last_usage = 0;
  static constinit std::atomic<Time> last_activity = 0;
  const Time real = real_time();
  const Time usage = processor_time_of(pacer_id());
  if (last_move == 0 || is_delivering) last_move = real;
  if (last_usage.exchange(usage) != usage || is_delivering) last_activity = real;
  return real - last_activity > longest_block || real - last_move > longest_work;
}

// In short slices, between which it looks at the time.
bool wait_as_helper(Time moment, Awaited awaited, Attempt attempt) {
  const Time real_end = real_time() + (moment - now());
  note_wait(moment - own.lead, awaited);
  bool has_ended = false;
  for (bool is_due = false; !has_ended && !is_due;) {
    if (has_pacer_stalled() && real_time() >= real_end) {
      own.lead += std::max<Time>(moment - now(), 0);
    }
    const Time rest = moment - now();
    is_due = rest <= 0;
    has_ended = attempt(is_due ? 0 : std::clamp(rest / 50, millisecond, 20 * millisecond));
  }
  note_end_of_wait();
  return has_ended;
}

// A launcher or a server that the program starts must not race through its timeouts.
bool skips_waits() {
  if (pacer != 0) return true;
  siginfo_t child{};
  return getppid() == setting(Setting::run_process) &&
         waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0;
}

bool wait_as_pacer(Time moment, Awaited awaited, Attempt attempt) {
  const Time duration = moment - now();
  if (!skips_waits()) {
    if (attempt(duration)) return true;
    move_to(now());  // or a slow server would decide how often this times out
    if (attempt(0)) return true;
    move_to(moment);
    return false;
  }
  // A short wait for a busy thread is no idleness. Python's threads take their turns so.
  const bool is_busy = move_to(now());
  if (is_busy && awaited == Awaited::condition && duration <= 10 * millisecond &&
      ++own.waits_in_vain <= 100) {
    const bool has_ended = attempt(duration);
    if (has_ended) own.waits_in_vain = 0;
    return has_ended;
  }
  // Libraries nap until their threads have started or stopped, and how often is a race.
  if (awaited == Awaited::nothing && duration <= 2 * millisecond && free_naps > 0) {
    --free_naps;
    return false;
  }
  // An answer may come from a process that we don't watch.
  if (awaited != Awaited::nothing && attempt(duration / 10)) return true;
  // In steps, as a helper may need several sleeps to do what is awaited.
  const Time step = std::max(duration / 32, 10 * millisecond);
  while (now() < moment) {
    move_to(std::min(now() + step, moment));
    if (attempt(0)) return true;
  }
  return false;
}

// A program that always sleeps longer than a frame keeps its own pace.
void end_frame() {
  const Time period = setting(Setting::picoseconds_per_frame);
  ++grid.frames;
  const Time due =
      grid.origin + grid.frames * (period / 1000) + grid.frames * (period % 1000) / 1000;
  const bool is_late = shared_time >= due;
  if (is_late) grid = {shared_time + (grid.was_late ? 0 : period / 1000)};
  grid.was_late = is_late;
  own.readings = own.waits_in_vain = free_naps = 0;
  move_to((is_late ? grid.origin : due) + own.lead);
}

[[gnu::constructor]] void prepare_timeline() {
  pthread_atfork(nullptr, nullptr, [] {
    pacer = 0;
    is_delivering = false;
  });
}

}  // namespace

Time real_time(clockid_t clock) {
  const int error = errno;
  timespec time{};
  const bool exists = REAL(clock_gettime)(clock, &time) == 0;
  errno = error;
  return exists ? to_time(time) : -1;
}

void really_sleep(Time duration) {
  const timespec time = to_timespec(duration);
  REAL(nanosleep)(&time, nullptr);
}

Time now() { return shared_time + own.lead; }

Time read_clock() {
  const int most = own.has_spun ? readings_of_later_spins : readings_of_first_spin;
  // A loop that asks the X server each time round is far slower, as SDL's for its window is.
  own.readings += std::exchange(own.has_asked, false) ? readings_per_millisecond : 1;
  if (own.readings < most) return now();
  own.has_spun = true;
  own.readings = readings_of_later_spins - readings_per_millisecond;
  if (gettid() == pacer_id()) {
    move_to(now() + millisecond);
  } else if (has_pacer_stalled()) {
    own.lead += millisecond;
  }
  return now();
}

void let_others_work() {
  own.has_asked = true;
  const int error = errno;
  if (gettid() == pacer_id()) wait_for_other_threads(shared_time);
  errno = error;
}

bool wait_until(Time moment, Awaited awaited, Attempt attempt) {
  if (moment <= now()) return attempt(0);
  if (moment - now() > forever / 8) return attempt(moment - now());  // it stands for "never"
  own.readings = 0;
  return gettid() == pacer_id() ? wait_as_pacer(moment, awaited, attempt)
                                : wait_as_helper(moment, awaited, attempt);
}

// The pacer's new thread has always started by the time that this returns.
REPLACE(int, pthread_create, pthread_t* thread, const pthread_attr_t* attributes,
        void* (*work)(void*), void* argument) {
  const int error = REAL(pthread_create)(thread, attributes, work, argument);
  if (skips_waits()) let_others_work();
  return error;
}

extern "C" [[gnu::visibility("default")]] void render_cube_take_notice(
    preload_channel::Notice notice) {
  using enum preload_channel::Notice;
  if (notice == frame || (notice == context && pacer == 0)) pacer = gettid();
  if (notice == frame) end_frame();
  if (notice == return_ && gettid() == pacer) move_to(now());
  if (notice != context) is_delivering = notice == delivery;
}

}  // namespace rc::preload
