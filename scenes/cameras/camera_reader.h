// From a scene's `camera` to a camera for each time.
#pragma once

#include <optional>
#include <vector>

#include "scenes/cameras/camera.h"
#include "scenes/cameras/camera_file.h"
#include "scenes/cameras/subject.h"
#include "scenes/document/document.h"

namespace rc {

// A camera before the objects are known.
struct CameraDraft {
  Animated<Camera> camera;
  std::optional<Node> node;
  std::optional<Node> from_model;
  std::optional<CameraFile> file;
  bool circles = false;  // it is in a new place in each frame, all around the objects

  // Whether the objects' size or place decides what it sees.
  bool is_fitted() const {
    const Camera& first = camera.initial();
    return first.fits_ortho || !(first.position || first.pose || from_model || file);
  }
};

CameraDraft read_camera(const Node& node, Assets& assets);

// Makes it a camera that circles. `views` is the value that asks for it.
void spread_views(CameraDraft& draft, const Node& views);

// `objects` are all of the scene's, of which the subject may be some. Throws InputError.
Animated<Camera> complete_camera(const CameraDraft& draft, std::span<const Object> objects,
                                 const Subject& subject, ivec2 size);

}  // namespace rc
