#include "cli/batch/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <mutex>

#include "base/errors.h"
#include "base/files.h"
#include "cli/batch/progress.h"
#include "cli/batch/workers.h"
#include "cli/output/destinations.h"
#include "cli/scene_access.h"
#include "frame/picture.h"

namespace rc::cli {
namespace {

// One frame to a thread scales best, unless together they would take too much memory. Then fewer
// are in flight, and the other threads share their tiles.
int frames_in_flight(const Frame& frame, int threads) {
  constexpr std::int64_t budget = std::int64_t{1} << 30;
  constexpr int bytes_a_pixel = 16;  // the framebuffer and the encoder's copies
  constexpr int bytes_a_sample = 8;  // colour and depth
  constexpr int bytes_a_triangle = 100;
  const int samples = frame.sample_grid * frame.sample_grid;
  std::int64_t bytes =
      std::int64_t{frame.size.x} * frame.size.y * (bytes_a_pixel + samples * bytes_a_sample);
  for (std::size_t i = 0; i < frame.draw_count(); ++i) {
    bytes += frame.draw(i).primitives->count() * bytes_a_triangle;
  }
  return static_cast<int>(std::clamp<std::int64_t>(budget / bytes, 1, threads));
}

bool is_up_to_date(const std::filesystem::path& path, const PngText& text) {
  try {
    return read_png_text(read_file(path)) == text;
  } catch (const InputError&) {
    return false;
  }
}

// Such as "002-objects.0.passes.2.png", which sorts in drawing order.
std::string pass_file_name(const Frame& frame, std::size_t draw) {
  constexpr std::size_t longest_label = 100;
  std::string name = fmt::format(
      "{:0{}}-", draw, std::max<std::size_t>(3, std::to_string(frame.draw_count()).size()));
  for (const unsigned char c : (frame.draw(draw).label.substr(0, longest_label) + '.')) {
    if (std::isalnum(c) != 0) {
      name += static_cast<char>(c);
    } else if (!name.ends_with('.')) {
      name += '.';
    }
  }
  return name + "png";
}

// Leaves `image` as is_blank() and encode_picture() take it, without a copy.
void draw_picture(Backend& backend, const Frame& frame, Image& image) {
  Framebuffer framebuffer{std::move(image)};
  backend.render(frame, framebuffer);
  image = std::move(framebuffer.color);
  if (!frame.is_opaque()) image = to_picture(std::move(image), frame);
}

class Batch {
 public:
  Batch(const Scene& scene, const RenderOptions& options, const FileWriter& writer)
      : scene_(scene),
        options_(options),
        writer_(writer),
        backends_(options.engine.backend, options.engine),
        images_(thread_count(options.engine)) {
    inputs_.add(options.scene, scene);
    result_.backend = backends_[0].name();
  }

  BatchResult run(std::span<const int> frames) {
    if (!options_.no_output) {
      for (const int frame : frames) inputs_.protect_from(frame_path(options_.output, frame));
    }
    const int threads = thread_count(options_.engine);
    const int lanes = frames.size() > 1 ? frames_in_flight(scene_.frame(frames[0]), threads) : 1;
    Progress progress(frames.size(), "frames", options_.quiet);
    run_in_lanes(threads, lanes, frames.size(), [&](int lane, std::size_t item) {
      make_frame(frames[item], backends_[lane], images_[lane], progress);
    });
    result_.skipped = static_cast<int>(frames.size()) - result_.rendered;
    std::ranges::sort(result_.blank);
    return result_;
  }

 private:
  void make_frame(int index, Backend& backend, Image& image, Progress& progress) {
    const std::filesystem::path path = frame_path(options_.output, index);
    const PngText text = to_png_text(provenance_of(scene_, index, backend));
    if (options_.resume && is_up_to_date(path, text)) {
      progress.skip();
      return;
    }
    const Frame frame = scene_.frame(index);
    draw_picture(backend, frame, image);
    const bool blank = is_blank(image, frame);
    if (!options_.no_output) writer_.write(path, encode_picture(image, frame, text));
    if (options_.dump_passes) {
      dump_passes(*options_.dump_passes, frame, index, text, backend, image);
    }
    progress.advance();

    const std::lock_guard lock(mutex_);
    ++result_.rendered;
    result_.size = frame.size;
    if (blank) result_.blank.push_back(index);
  }

  void dump_passes(const std::filesystem::path& folder, const Frame& frame, int index, PngText text,
                   Backend& backend, Image& image) const {
    const std::string prefix = scene_.frame_count() > 1 ? fmt::format("{:04}.", index) : "";
    for (std::size_t draw = 0; draw < frame.draw_count(); ++draw) {
      const std::filesystem::path path = folder / (prefix + pass_file_name(frame, draw));
      inputs_.protect_from(path);
      const Frame so_far = view_of_pass(first_draws(frame, draw + 1), frame.pass_of(draw));
      draw_picture(backend, so_far, image);
      text["render-cube:draw"] = std::to_string(draw);
      writer_.write(path, encode_picture(image, so_far, text));
    }
  }

  const Scene& scene_;
  const RenderOptions& options_;
  const FileWriter& writer_;
  InputFiles inputs_;
  Backends backends_;
  std::vector<Image> images_;  // one to a lane
  std::mutex mutex_;
  BatchResult result_;
};

}  // namespace

BatchResult render_batch(const Scene& scene, std::span<const int> frames,
                         const RenderOptions& options, const FileWriter& writer) {
  return Batch(scene, options, writer).run(frames);
}

}  // namespace rc::cli
