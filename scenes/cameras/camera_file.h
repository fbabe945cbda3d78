// A camera for each frame, from NeRF's transforms.json.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/assets.h"
#include "scenes/cameras/camera.h"

namespace rc {

struct CameraFile {
  // A frame's own values, or else those at the top of the file.
  struct Entry {
    dmat4 pose{1};
    std::optional<double> w, h, fl_x, fl_y, cx, cy, camera_angle_x, camera_angle_y;
    std::optional<double> ortho, near, far;  // our own additions
  };

  std::vector<Entry> frames;  // never empty
  std::optional<ivec2> size;  // of the first frame
  std::vector<std::string> warnings;

  // Gives the camera what the file has for a frame, scaled to a picture of this size.
  void set(Camera& camera, int frame, ivec2 picture) const;
};

// Keys that mean nothing to a renderer are passed over. Throws InputError.
CameraFile read_camera_file(const std::filesystem::path& path, Assets& assets);

}  // namespace rc
