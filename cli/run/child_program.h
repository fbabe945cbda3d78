// The program that `run` starts, and whatever that starts in turn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/process.h"

namespace rc::cli {

// While there is one, the signals that ask us to stop go to it, so they never cut a write short.
class ChildProgram {
 public:
  // It has our environment and streams, and is killed if we are. Throws InputError.
  explicit ChildProgram(const std::vector<std::string>& words);
  ChildProgram(const ChildProgram&) = delete;
  ChildProgram& operator=(const ChildProgram&) = delete;

  // Ends it and its descendants, unless it has ended by itself.
  ~ChildProgram();

  // True once `descriptor` can be read; false if it cannot, and the program has ended.
  bool wait_for(int descriptor);

  // Sends SIGTERM to all of its processes but one.
  void ask_to_end(pid_t spared);

  // These are for a program that has ended.
  std::string how_it_ended() const;
  [[noreturn]] void end_likewise() const;

 private:
  void handle_signal();
  bool reap();  // false if we have no children left

  sigset_t inherited_mask_{};
  FileDescriptor signals_;
  pid_t id_ = 0;
  std::optional<int> status_;
  bool was_asked_to_end_ = false;
};

}  // namespace rc::cli
