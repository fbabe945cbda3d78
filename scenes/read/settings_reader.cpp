#include "scenes/read/settings_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/frame_list.h"
#include "base/limits.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

int read_sample_grid(const Node& node) {
  return static_cast<int>(std::sqrt(read_one_of(node, {1, 4, 9, 16})));
}

int read_msaa(const Node& node) { return read_one_of(node, {1, 4}); }

double read_fps(const Node& node) { return Range{1e-3, 1e6}.read(node); }

// As for --frames, or one number, or a list of either.
std::vector<int> read_frame_list(const Node& node, int frame_count) {
  std::string list;
  for (const Node& item : node.is_list() ? node.list() : std::vector{node}) {
    if (!list.empty()) list += ',';
    list += item.is_number() ? fmt::format("{}", item.number()) : item.string();
  }
  return node.blame([&] { return parse_frame_list(list, frame_count); });
}

// Those that start before it ends. A file's times are floats, so 31/30 may be a little more.
int frames_within(double seconds, double fps, const Node& node) {
  const double frames = std::ceil(seconds * fps * (1 - 1e-6) - 1e-4);
  if (frames > limits::frames) {
    node.fail(
        fmt::format("lasts {} frames; the limit is {}, so lower the fps", frames, limits::frames));
  }
  return std::max(1, static_cast<int>(frames));
}

}  // namespace

Animated<ImageSettings> read_image(const std::optional<Node>& node, std::optional<ivec2> size) {
  ImageSettings defaults;
  defaults.size = size.value_or(defaults.size);
  if (!node) return defaults;
  const auto read_size = [](const Node& pair) {
    return read_integer_pair(pair, 1, limits::image_side);
  };
  Animated<ImageSettings> image =
      Section<ImageSettings>(*node, defaults)
          .field("size", &ImageSettings::size, read_size)
          .field("background", &ImageSettings::background, read_fixed_color)
          .field("samples", &ImageSettings::sample_grid, read_sample_grid)
          .field("msaa", &ImageSettings::msaa, read_msaa)
          .field("tone_map", &ImageSettings::tone_map)
          .field("exposure", &ImageSettings::exposure, not_negative)
          .finish();
  node->blame([&] { validate_size(image.initial().frame()); });
  return image;
}

WrittenTimeline read_timeline(const std::optional<Node>& node) {
  if (!node) return {};
  Section<WrittenTimeline> section(*node);
  const auto duration = section.find("duration");
  const auto seed = section.find("seed");
  const auto elevations = section.find("elevations");
  WrittenTimeline timeline =
      section.field("frames", &Timeline::frames, integer_between(1, limits::frames))
          .field("views", &Timeline::frames, integer_between(1, limits::frames))
          .field("loop", &Timeline::loop)
          .field("turntable", &Timeline::turntable)
          .field("fps", &Timeline::fps, read_fps)
          .finish()
          .initial();
  section.refuse_both({"frames"}, {"views"});
  section.refuse_both({"frames", "views"}, {"duration"});
  if (duration) timeline.frames = frames_within(positive.read(*duration), timeline.fps, *duration);
  timeline.duration_node = duration;
  timeline.frames_node = section.find("frames");
  timeline.view_keys = {section.find("views"), seed, elevations};
  return timeline;
}

Timeline complete_timeline(const WrittenTimeline& written, const CameraDraft& camera,
                           std::span<const Object> objects) {
  Timeline timeline = static_cast<const Timeline&>(written);
  if (camera.file) {
    timeline.frames = static_cast<int>(camera.file->frames.size());
    if (written.duration_node)
      written.duration_node->fail("cannot go with camera.file, which has a camera for each frame");
    if (written.frames_node && written.frames != timeline.frames) {
      written.frames_node->fail(
          fmt::format("is {}, but camera.file has {} cameras, one for each frame", written.frames,
                      timeline.frames));
    }
  } else if (!written.states_length()) {
    for (const Object& object : objects) {
      if (!object.clip || object.time) continue;
      timeline.frames = std::max(
          timeline.frames, frames_within(object.asset->clip_seconds, timeline.fps, *object.clip));
    }
  }
  return timeline;
}

CheckSettings read_check(const std::optional<Node>& node, int frame_count) {
  CheckSettings all{parse_frame_list(fmt::format("0..{}", frame_count - 1), frame_count)};
  if (!node) return all;
  return Section<CheckSettings>(*node, all)
      .field("frames", &CheckSettings::frames,
             [&](const Node& list) { return read_frame_list(list, frame_count); })
      .field("tolerance", &CheckSettings::tolerance, integer_between(0, 255))
      .field("outliers", &CheckSettings::outliers,
             integer_between(0, limits::sample_side * limits::sample_side))
      .finish()
      .initial();
}

}  // namespace rc
