// One run of a program: answers its driver until it ends, or its frames are there.
#pragma once

#include <string>

#include "cli/failure.h"
#include "cli/run/child_program.h"
#include "cli/run/driver_log.h"
#include "cli/run/frame_capture.h"
#include "cli/run/input_player.h"

namespace rc::cli {

class Session {
 public:
  Session(const RunOptions& options, FrameCapture& capture, InputPlayer* input,
          ChildProgram& program)
      : options_(options), capture_(capture), input_(input), program_(program) {}

  // Returns if the program ended or its frames are there. Throws an InputError if it lacks some.
  void serve(const LocalSocket& listener);

  bool has_gl_errors() const { return has_gl_errors_; }

 private:
  void answer(const LocalSocket& driver, const run_channel::Event& event);
  run_channel::Step take_frame(const LocalSocket& driver, const run_channel::Event& event);
  void restart_timeout();
  std::string shortfall(const std::string& ending) const;

  const RunOptions& options_;
  FrameCapture& capture_;
  InputPlayer* input_;  // null without events
  ChildProgram& program_;
  DriverLog log_;
  Deadline deadline_;
  bool has_gl_errors_ = false;
  bool has_warned_of_clocks_ = false;
};

}  // namespace rc::cli
