#include "cli/run/frame_capture.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"
#include "base/frame_list.h"
#include "base/run_channel.h"
#include "cli/output/destinations.h"
#include "cli/output/stale_frames.h"
#include "images/png.h"

namespace rc::cli {

FrameCapture::FrameCapture(const RunOptions& options) : cleans_(options.clean) {
  try {
    if (options.frames) chosen_ = parse_frame_list(*options.frames, limits::frames);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--frames: {}", error.what()));
  }
  if (options.clean && !options.capture) throw InputError("--clean needs --capture PATH");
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
  if (!chosen_.empty() && !cleans_) refuse_stale_frames(stale_frames());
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
  (cleans_ ? remove_stale_frames : refuse_stale_frames)(stale_frames());
}

std::optional<int> FrameCapture::missing_frame() const {
  const auto next = std::ranges::lower_bound(chosen_, frames_drawn_);
  return next != chosen_.end() ? std::optional(*next) : std::nullopt;
}

void FrameCapture::take(const LocalSocket& driver, ivec2 size) {
  if (pattern_ && (chosen_.empty() || missing_frame() == frames_drawn_)) {
    Image frame(glm::clamp(size, 1, limits::image_side));
    const bool has_arrived = driver.send_value(run_channel::Reply::send_pixels) &&
                             driver.receive(std::as_writable_bytes(std::span(frame.pixels)));
    if (!has_arrived) return;  // the process has died
    const std::filesystem::path path = pattern_->of_frame(frames_drawn_);
    leftovers_.look_beside(path);
    write_file(path, encode_png(frame, PngChannels::rgb));
  }
  ++frames_drawn_;
}

}  // namespace rc::cli
