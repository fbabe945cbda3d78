// A camera for each frame, from a transforms.json as NeRF, nerfstudio or instant-ngp has it.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "models/assets.h"
#include "scenes/cameras/camera.h"

namespace rc {

struct CameraFile {
  // Of a lens, along the picture's width or its height.
  struct Axis {
    std::optional<double> side, centre, focal;  // in pixels
    std::optional<double> fov;                  // in degrees, in place of `focal`

    bool has_lens() const { return focal || fov; }
  };

  // A frame's own values, or else those at the top of the file.
  struct Entry {
    dmat4 pose{1};
    Axis x, y;
    std::optional<Distortion> distortion;
    std::optional<double> ortho, near, far;  // our own additions

    std::optional<ivec2> size() const;
  };

  std::vector<Entry> frames;  // never empty

  std::optional<ivec2> size() const { return frames[0].size(); }

  // Gives the camera what the file has for a frame. The camera's size is the one wanted for the
  // first frame, and every frame is scaled as that one is.
  void set(Camera& camera, int frame) const;
};

// Keys that mean nothing to a renderer are passed over. Throws an InputError, also for a lens that
// cannot be drawn.
CameraFile read_camera_file(const std::filesystem::path& path, Assets& assets);

}  // namespace rc
