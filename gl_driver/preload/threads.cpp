#include "gl_driver/preload/threads.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "gl_driver/preload/replace.h"

namespace rc::preload {
namespace {

// Counted in its own processor time, so that the load on the machine doesn't matter.
constexpr Time longest_job = second;

// A helper that jumps out of a wait, from a signal handler, never notes its end.
constexpr Time longest_waking = 100 * millisecond;

// Each member that is an id says so of that thread, as threads may share a note.
struct ThreadNote {
  std::atomic<pid_t> restless = 0;
  std::atomic<pid_t> waiting = 0;
  std::atomic<Time> moment = 0;
  std::atomic<bool> is_asleep = false;  // nothing but the moment will end its wait
};

ThreadNote& note_of(pid_t thread) {
  static constinit std::array<ThreadNote, 4093> notes{};
  return notes[thread % notes.size()];
}

using Path = std::array<char, 64>;

// Or ready to run, or waiting for a disk.
bool is_running(pid_t process, pid_t thread) {
  Path path;
  std::snprintf(path.data(), path.size(), "/proc/%d/task/%d/stat", process, thread);
  const int file = open(path.data(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  std::array<char, 64> line{};  // "id (name) state ..."
  const bool is_read = REAL(read)(file, line.data(), line.size() - 1) > 0;
  close(file);
  const char* name_end = std::strrchr(line.data(), ')');
  return is_read && name_end != nullptr && (name_end[2] == 'R' || name_end[2] == 'D');
}

// As clock_getcpuclockid() and pthread_getcpuclockid() make them.
constexpr clockid_t process_clock(pid_t process) { return ~process * 8 + 2; }
constexpr clockid_t thread_clock(pid_t thread) { return ~thread * 8 + 6; }

struct Survey {
  Time present = 0;
  bool has_waited = false;
  bool has_given_up = false;

  void wait_for(pid_t process, pid_t thread, clockid_t clock) {
    ThreadNote& note = note_of(thread);
    const Time real_start = real_time();
    const auto has_work = [&] {
      const bool is_waiting = note.waiting == thread;
      const bool is_due = is_waiting && note.moment <= present;
      if (is_waiting && note.is_asleep && !is_due) return false;
      return (is_due && real_time() - real_start < longest_waking) || is_running(process, thread);
    };
    if (!has_work()) return;
    const Time start = real_time(clock);
    while (note.restless != thread) {
      has_waited = true;
      really_sleep(100 * microsecond);
      if (!has_work()) return;
      if (real_time(clock) - start > longest_job) note.restless = thread;
    }
    has_given_up = true;
  }
};

// opendir() would allocate.
template <class Visit>
void for_each_other_thread(const Visit& visit) {
  const int folder = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  const pid_t self = gettid();
  alignas(dirent64) std::array<char, 1024> entries;
  for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
    for (ssize_t next = 0; next < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[next]);
      const pid_t thread = std::atoi(entry->d_name);
      if (thread > 0 && thread != self) visit(thread);
      next += entry->d_reclen;
    }
  }
  close(folder);
}

}  // namespace

// A thread may wake one that was looked at before it, so it takes two quiet surveys in a row.
bool wait_for_other_threads(Time present) {
  constexpr int most_surveys = 16;
  const pid_t process = real_process_id();
  const auto server = static_cast<pid_t>(setting(Setting::server_process));
  Survey survey;
  for (int i = 0, quiet = 0; i < most_surveys && quiet < 2; ++i) {
    survey = {present};
    if (server != 0) survey.wait_for(server, server, process_clock(server));
    for_each_other_thread(
        [&](pid_t thread) { survey.wait_for(process, thread, thread_clock(thread)); });
    quiet = survey.has_waited ? 0 : quiet + 1;
  }
  return !survey.has_given_up;
}

void note_wait(Time moment, Awaited awaited) {
  ThreadNote& note = note_of(gettid());
  note.moment = moment;
  note.is_asleep = awaited == Awaited::nothing;
  note.waiting = gettid();
}

void note_end_of_wait() { note_of(gettid()).waiting = 0; }

Time processor_time_of(pid_t thread) { return real_time(thread_clock(thread)); }

}  // namespace rc::preload
