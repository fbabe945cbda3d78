// Waiting for descriptors, and reading those of timers and of random numbers.
#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "gl_driver/preload/random.h"
#include "gl_driver/preload/replace.h"
#include "gl_driver/preload/timers.h"

namespace rc::preload {
namespace {

// `wait` takes a real timeout, or null, and returns what poll() would.
template <class Wait>
int wait_for_descriptors(Time timeout, bool has_any, const Wait& wait) {
  const Time deadline = std::min(now() + timeout, forever);
  int ready = 0;
  const auto attempt = [&](Time limit) {
    const timespec time = to_timespec(limit);
    return (ready = wait(&time)) != 0;
  };
  for (;;) {
    const Time moment = std::min(deadline, next_timer());
    if (moment == forever) return wait(nullptr);
    const Awaited awaited = has_any ? Awaited::other : Awaited::nothing;
    if (wait_until(moment, awaited, attempt) || moment == deadline) return ready;
    fire_timers();
  }
}

Time timeout_of(const timespec* time) { return time != nullptr ? to_time(*time) : forever; }
Time timeout_of(int milliseconds) {
  return milliseconds < 0 ? forever : milliseconds * millisecond;
}

int poll_for(Time timeout, pollfd* files, nfds_t count, const sigset_t* mask) {
  return wait_for_descriptors(timeout, count > 0, [&](const timespec* limit) {
    return REAL(ppoll)(files, count, limit, mask);
  });
}

// Each attempt empties the sets, which may be longer or shorter than an fd_set.
int select_for(Time timeout, int count, const std::array<fd_set*, 3>& sets, const sigset_t* mask) {
  const std::size_t words = (std::clamp(count, 0, 1 << 16) + NFDBITS - 1) / NFDBITS;
  const std::size_t bytes = words * sizeof(fd_mask);
  auto* const asked = static_cast<char*>(alloca(sets.size() * bytes + 1));
  for (std::size_t i = 0; i < sets.size(); ++i) {
    if (sets[i] != nullptr) std::memcpy(asked + i * bytes, sets[i], bytes);
  }
  return wait_for_descriptors(timeout, count > 0, [&](const timespec* limit) {
    for (std::size_t i = 0; i < sets.size(); ++i) {
      if (sets[i] != nullptr) std::memcpy(sets[i], asked + i * bytes, bytes);
    }
    return REAL(pselect)(count, sets[0], sets[1], sets[2], limit, mask);
  });
}

int epoll_for(Time timeout, int set, epoll_event* events, int count, const sigset_t* mask) {
  return wait_for_descriptors(timeout, true, [&](const timespec* limit) {
    const Time milliseconds = limit != nullptr ? to_time(*limit) / millisecond : -1;
    return REAL(epoll_pwait)(set, events, count, std::min<Time>(milliseconds, INT_MAX), mask);
  });
}

}  // namespace

REPLACE(int, poll, pollfd* files, nfds_t count, int timeout) {
  return poll_for(timeout_of(timeout), files, count, nullptr);
}

REPLACE(int, ppoll, pollfd* files, nfds_t count, const timespec* timeout, const sigset_t* mask) {
  return poll_for(timeout_of(timeout), files, count, mask);
}

REPLACE(int, select, int count, fd_set* in, fd_set* out, fd_set* errors, timeval* timeout) {
  if (timeout == nullptr) return select_for(forever, count, {in, out, errors}, nullptr);
  const Time end = now() + to_time({timeout->tv_sec, timeout->tv_usec * microsecond});
  const int ready = select_for(end - now(), count, {in, out, errors}, nullptr);
  const Time rest = std::max<Time>(end - now(), 0);
  *timeout = {rest / second, rest % second / microsecond};
  return ready;
}

REPLACE(int, pselect, int count, fd_set* in, fd_set* out, fd_set* errors, const timespec* timeout,
        const sigset_t* mask) {
  return select_for(timeout_of(timeout), count, {in, out, errors}, mask);
}

REPLACE(int, epoll_wait, int set, epoll_event* events, int count, int timeout) {
  return epoll_for(timeout_of(timeout), set, events, count, nullptr);
}

REPLACE(int, epoll_pwait, int set, epoll_event* events, int count, int timeout,
        const sigset_t* mask) {
  return epoll_for(timeout_of(timeout), set, events, count, mask);
}

REPLACE(int, epoll_pwait2, int set, epoll_event* events, int count, const timespec* timeout,
        const sigset_t* mask) {
  return epoll_for(timeout_of(timeout), set, events, count, mask);
}

REPLACE(ssize_t, read, int descriptor, void* bytes, std::size_t count) {
  if (is_random_device(descriptor)) return fill_randomly(bytes, count);
  if (is_timer(descriptor) && (fcntl(descriptor, F_GETFL) & O_NONBLOCK) == 0) {
    pollfd timer{descriptor, POLLIN};
    if (replaced_poll(&timer, 1, -1) < 0) return -1;
  }
  return REAL(read)(descriptor, bytes, count);
}

// What _FORTIFY_SOURCE turns three of those into.

REPLACE(int, __poll_chk, pollfd* files, nfds_t count, int timeout, std::size_t room) {
  if (count > room / sizeof *files) std::abort();
  return replaced_poll(files, count, timeout);
}

REPLACE(int, __ppoll_chk, pollfd* files, nfds_t count, const timespec* timeout,
        const sigset_t* mask, std::size_t room) {
  if (count > room / sizeof *files) std::abort();
  return replaced_ppoll(files, count, timeout, mask);
}

REPLACE(ssize_t, __read_chk, int descriptor, void* bytes, std::size_t count, std::size_t room) {
  if (count > room) std::abort();
  return replaced_read(descriptor, bytes, count);
}

}  // namespace rc::preload
