#include "cli/run/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "cli/output/console.h"

namespace rc::cli {
namespace {

using run_channel::EventKind;

constexpr const char* what_ends_frames =
    "A frame ends at a buffer swap or, where there is one buffer, at glFinish; reading a "
    "framebuffer object back ends none";

std::optional<double> timeout_of(const RunOptions& options) {
  const bool has_last_frame = options.frames || options.explain;
  return has_last_frame ? options.timeout.value_or(60) : options.timeout;
}

}  // namespace

void Session::restart_timeout() {
  const std::optional<double> seconds = timeout_of(options_);
  if (!seconds) return;
  const auto microseconds = static_cast<std::int64_t>(std::min(*seconds, 1e9) * 1e6);
  deadline_ = std::chrono::steady_clock::now() + std::chrono::microseconds(microseconds);
}

void Session::serve(const LocalSocket& listener) {
  using enum ChildProgram::Wait;
  restart_timeout();
  ChildProgram::Wait wait = readable;
  while (!capture_.is_complete() &&
         (wait = program_.wait_for(listener.descriptor(), deadline_)) == readable) {
    const LocalSocket driver = listener.accept();
    run_channel::Event event{};
    if (driver && program_.wait_for(driver.descriptor(), deadline_) == readable &&
        driver.receive_value(event)) {
      answer(driver, event);
    }
  }
  if (capture_.is_complete()) return;

  const std::string& name = options_.program[0];
  if (wait == timed_out) {
    const std::string ending =
        fmt::format("{} drew no frame for {} s, and was stopped", name, *timeout_of(options_));
    throw InputError(fmt::format(
        "{}. {}. If it waits for a key, give --input; if it is only slow, raise --timeout",
        shortfall(ending), what_ends_frames));
  }
  const std::string message = shortfall(fmt::format("{} {}", name, program_.how_it_ended()));
  if (log_.has_context() && !log_.refusals().empty()) {
    print_warning(fmt::format("{} was refused a request: {}", name, log_.refusals()));
  }
  if (options_.needs_frames() && (capture_.frames_drawn() == 0 || capture_.missing_frame())) {
    const bool is_puzzling = log_.has_context() && capture_.windows_drawn() == 0;
    throw InputError(is_puzzling ? fmt::format("{}. {}", message, what_ends_frames) : message);
  }
  if (!log_.has_context()) print_warning(message);
}

std::string Session::shortfall(const std::string& ending) const {
  std::string text =
      fmt::format("{} after drawing {}", ending, counted(capture_.frames_drawn(), "frame"));
  if (!log_.has_context()) {
    const std::string refusals = log_.refusals();
    return fmt::format("{}: it made no OpenGL context, since {}", text,
                       refusals.empty()
                           ? log_.why_no_request(options_.program[0], options_.takes_pictures())
                           : refusals);
  }
  if (options_.window && capture_.frames_drawn() == 0) {
    return fmt::format("{} in window {}: it drew in {}, and --window counts from 0", text,
                       *options_.window, counted(capture_.windows_drawn(), "window"));
  }
  const std::optional<int> missing = capture_.missing_frame();
  if (!missing || capture_.frames_drawn() == 0) return text;
  return fmt::format("{}, so there is no frame {}", text, *missing);
}

void Session::answer(const LocalSocket& driver, const run_channel::Event& event) {
  log_.note(event, driver);
  if (std::string text; event.kind == EventKind::gl_error && driver.receive_text(text)) {
    has_gl_errors_ = true;
    print_error(fmt::format("frame {}: {}", capture_.frames_drawn(), text));
  }
  const bool is_asked = event.kind == EventKind::context || event.kind >= EventKind::window_shown;
  if (!options_.watches() || !is_asked) return;

  run_channel::Step step = run_channel::Step::go_on;
  // A script that started the drawing process must not go on to its next line.
  const auto stop = [&] {
    program_.ask_to_end(driver.peer());
    driver.send_value(run_channel::Orders{run_channel::Step::stop});
  };
  try {
    if (event.kind == EventKind::window_shown && input_ != nullptr) input_->play(0, event.x_window);
    if (event.kind == EventKind::frame) step = take_frame(driver, event);
  } catch (...) {
    stop();
    throw;
  }
  if (capture_.is_complete()) return stop();
  run_channel::Orders orders = capture_.orders();
  orders.step = step;
  orders.reports_errors = options_.gl_errors;
  // A later window's number is known only at its first frame.
  orders.reports_window =
      input_ != nullptr && input_->has_events_for(0) && options_.window.value_or(0) == 0;
  driver.send_value(orders);
}

run_channel::Step Session::take_frame(const LocalSocket& driver, const run_channel::Event& event) {
  if (!capture_.take(driver, event)) return run_channel::Step::go_on;
  if (options_.holds_time() && event.is_preloaded == 0 &&
      !std::exchange(has_warned_of_clocks_, true)) {
    print_warning(
        "the program has the real clocks, so its frames may not repeat: something that starts it "
        "replaces LD_PRELOAD, and should add to it");
  }
  if (input_ != nullptr && !capture_.is_complete()) {
    input_->play(capture_.frames_drawn(), event.x_window);
  }
  restart_timeout();
  return run_channel::Step::next_frame;
}

}  // namespace rc::cli
