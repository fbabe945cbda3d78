// The small sections of a scene: `image`, `animation` and `check`.
#pragma once

#include <optional>
#include <span>

#include "scenes/cameras/camera_reader.h"
#include "scenes/scene_data.h"

namespace rc {

// `size` stands in for one that the section leaves out.
Animated<ImageSettings> read_image(const std::optional<Node>& node, std::optional<ivec2> size);

// The `animation` section, before the clips and the cameras have had their say.
struct WrittenTimeline : Timeline {
  std::optional<Node> frames_node;
  std::optional<Node> duration_node;
  ViewKeys view_keys;

  bool states_length() const { return frames_node || view_keys.views || duration_node; }
};

WrittenTimeline read_timeline(const std::optional<Node>& node);

// As long as the file of cameras, or as it says, or else as the longest clip.
Timeline complete_timeline(const WrittenTimeline& written, const CameraDraft& camera,
                           std::span<const Object> objects);

CheckSettings read_check(const std::optional<Node>& node, int frame_count);

}  // namespace rc
