#include "cli/run/frame_capture.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"
#include "base/frame_list.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "cli/output/stale_frames.h"
#include "cli/run/recorded_command.h"
#include "explain/explanation.h"
#include "images/png.h"

namespace rc::cli {

FrameCapture::FrameCapture(const RunOptions& options, std::string input_hash)
    : options_(options),
      record_{.command = recorded_command(options),
              .options = recorded_options(options),
              .input = std::move(input_hash)} {
  try {
    if (options.frames) chosen_ = parse_frame_list(*options.frames, limits::frames);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--frames: {}", error.what()));
  }
  if (options.explain && chosen_.empty()) chosen_ = {0};
  if (options.explain && chosen_.size() != 1) {
    throw InputError(
        fmt::format("--frames: --explain takes one frame, such as --frames {}", chosen_[0]));
  }
  if (!options.capture) return;
  if (*options.capture == "-") {
    throw InputError("--capture -: standard output is the program's; name a file");
  }
  require_png_destination("--capture", *options.capture);
  const std::string program = std::filesystem::path(options.program.at(0)).filename();
  pattern_.emplace(*options.capture, program, program);
  if (!pattern_->has_frame_number() && chosen_.size() != 1) {
    throw InputError(fmt::format(
        "--capture {}: each frame would replace the last; put ### in the name, or choose one with "
        "--frames",
        options.capture->string()));
  }
  if (!chosen_.empty() && !options.clean) refuse_stale_frames(stale_frames());
}

std::vector<std::filesystem::path> FrameCapture::stale_frames() const {
  if (!pattern_) return {};
  const auto is_captured = [&](int frame) {
    return chosen_.empty() ? frame < frames_drawn_ : std::ranges::binary_search(chosen_, frame);
  };
  FolderListings listings;
  return find_stale_frames(*pattern_, is_captured, listings);
}

void FrameCapture::finish() const {
  print_output(explanation_);
  (options_.clean ? remove_stale_frames : refuse_stale_frames)(stale_frames());
}

std::optional<int> FrameCapture::missing_frame() const {
  const auto next = std::ranges::lower_bound(chosen_, frames_drawn_);
  return next != chosen_.end() ? std::optional(*next) : std::nullopt;
}

bool FrameCapture::wants_picture() const {
  return options_.takes_pictures() && (chosen_.empty() || missing_frame() == frames_drawn_);
}

run_channel::Orders FrameCapture::orders() const {
  using enum run_channel::Keeping;
  const auto wanted = !options_.explain ? digests : options_.json ? json_explanation : explanation;
  return {.keeping = wants_picture() ? wanted : nothing,
          .frame = frames_drawn_,
          .pixel = options_.explain.value_or(ivec2(0))};
}

bool FrameCapture::take(const LocalSocket& driver, const run_channel::Event& event) {
  const int window =
      windows_.try_emplace({driver.peer(), event.surface}, windows_drawn()).first->second;
  if (options_.window.value_or(window) != window) return false;
  if (wants_picture() && !take_picture(driver, glm::clamp(event.size, 1, limits::image_side))) {
    return false;  // the process has died
  }
  ++frames_drawn_;
  return true;
}

bool FrameCapture::take_picture(const LocalSocket& driver, ivec2 size) {
  if (options_.explain) require_pixel_inside("--explain", *options_.explain, size);
  Image frame(size);
  run_channel::Orders request = orders();
  request.step = run_channel::Step::send_frame;
  const bool has_arrived = driver.send_value(request) &&
                           driver.receive(std::as_writable_bytes(std::span(frame.pixels))) &&
                           driver.receive_text(record_.digests) &&
                           driver.receive_text(explanation_);
  if (!has_arrived) return false;
  if (options_.explain && explanation_.empty()) {
    throw InputError(
        "--explain: several processes draw at once, so the frame's calls are not known; choose one "
        "with --window");
  }
  if (!pattern_) return true;
  record_.frame = frames_drawn_;
  const std::filesystem::path path = pattern_->of_frame(frames_drawn_);
  leftovers_.look_beside(path);
  write_file(path, encode_png(frame, PngChannels::rgb, to_png_text(record_)));
  return true;
}

}  // namespace rc::cli
