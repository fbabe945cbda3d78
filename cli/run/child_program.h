// The program that `run` starts, and whatever that starts in turn.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/process.h"

namespace rc::cli {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

// What happens if a program goes on after a signal that asks `run` to stop.
enum class Patience { endless, one_second };

// While there is one, the signals that ask us to stop go to it, so they never cut a write short.
class ChildProgram {
 public:
  // Returns in a copy of this process. The original passes signals on to it and ends as it does. If
  // either is killed, the other ends all that they have started.
  static void go_on_under_guard();

  // It has our environment and streams. Throws InputError.
  ChildProgram(const std::vector<std::string>& words, Patience patience);
  ChildProgram(const ChildProgram&) = delete;
  ChildProgram& operator=(const ChildProgram&) = delete;
  ~ChildProgram() { end_descendants(); }

  enum class Wait { readable, ended, timed_out };

  // `ended` only once the descriptor has nothing to read.
  Wait wait_for(int descriptor, Deadline deadline = {});

  // Sends SIGTERM to all of its processes but one.
  void ask_to_end(pid_t spared);

  // These are for a program that has ended.
  std::string how_it_ended() const;
  [[noreturn]] void end_likewise();

 private:
  ChildProgram();

  void handle_signal();
  bool reap();  // false if we have no children left
  void end_descendants();

  sigset_t inherited_mask_{};
  FileDescriptor signals_;
  Patience patience_ = Patience::endless;
  pid_t id_ = 0;
  std::optional<int> status_;
  bool was_asked_to_end_ = false;
  int stop_signal_ = 0;  // by which we are to die
  Deadline stop_;
};

}  // namespace rc::cli
