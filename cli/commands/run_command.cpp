// render-cube run: starts a program on our OpenGL driver, and listens to the driver until it ends.
#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/errors.h"
#include "base/run_channel.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/run/child_program.h"
#include "cli/run/driver_log.h"
#include "cli/run/driver_settings.h"
#include "cli/run/frame_capture.h"

namespace rc::cli {
namespace {

void print_settings(const RunOptions& options) {
  if (!options.program.empty() || options.capture || options.frames) {
    throw InputError("--print-env runs nothing, so it takes no program, --capture or --frames");
  }
  for (const auto& [name, value] : driver_settings(options)) {
    print_output(fmt::format("export {}={}\n", name, shell_quote(value)));
  }
}

// Until the program has ended, or the capture is complete.
DriverLog serve_driver(const LocalSocket& listener, ChildProgram& program, FrameCapture& capture) {
  using run_channel::Reply;
  DriverLog log;
  while (!capture.is_complete() && program.wait_for(listener.descriptor())) {
    const LocalSocket driver = listener.accept();
    run_channel::Event event{};
    if (!driver || !program.wait_for(driver.descriptor()) || !driver.receive_value(event)) continue;
    log.note(event, driver);
    if (event.kind != run_channel::EventKind::frame) continue;
    try {
      capture.take(driver, event.size);
    } catch (...) {
      program.ask_to_end(driver.peer());
      driver.send_value(Reply::stop);
      throw;
    }
    // A script that started the drawing process must not go on to its next line.
    if (capture.is_complete()) program.ask_to_end(driver.peer());
    driver.send_value(capture.is_complete() ? Reply::stop : Reply::go_on);
  }
  return log;
}

}  // namespace

ExitCode run(const RunOptions& options) {
  if (options.print_env) {
    print_settings(options);
    return ExitCode::done;
  }
  if (options.program.empty()) {
    throw InputError(
        "name a program, as in render-cube run -- glxgears; see render-cube run --help");
  }
  FrameCapture capture(options);
  const LocalSocket listener = LocalSocket::listening();
  if (!listener) throw std::system_error(errno, std::generic_category(), "cannot open a socket");
  for (const auto& [name, value] : driver_settings(options)) setenv(name.c_str(), value.c_str(), 1);
  setenv(run_channel::socket_variable, listener.name().c_str(), 1);
  unsetenv(run_channel::frames_variable);
  if (capture.wants_frames()) setenv(run_channel::frames_variable, "1", 1);

  ChildProgram program(options.program);
  const DriverLog log = serve_driver(listener, program, capture);
  if (capture.is_complete()) {
    capture.finish();
    return ExitCode::done;
  }

  const std::string ending = fmt::format("{} {}", options.program[0], program.how_it_ended());
  const int count = capture.frames_drawn();
  const std::string refusals = log.refusals();
  if (!log.has_context()) {
    const std::string message =
        fmt::format("{} after drawing 0 frames: it made no OpenGL context, since {}", ending,
                    refusals.empty() ? log.why_no_request(options.program[0]) : refusals);
    if (capture.wants_frames()) throw InputError(message);
    print_warning(message);
  } else if (!refusals.empty()) {
    print_warning(fmt::format("{} was refused a request: {}", options.program[0], refusals));
  }
  if (capture.wants_frames() && count == 0) {
    throw InputError(fmt::format(
        "{} after drawing 0 frames. A frame ends at a buffer swap or, where there is one buffer, "
        "at glFinish",
        ending));
  }
  if (const std::optional<int> missing = capture.missing_frame()) {
    throw InputError(fmt::format("{} after drawing {}, so there is no frame {}", ending,
                                 counted(count, "frame"), *missing));
  }
  capture.finish();
  program.end_likewise();
}

}  // namespace rc::cli
