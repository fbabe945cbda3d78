// From a scene's `camera` to a camera for each time.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>

#include "scenes/cameras/camera.h"
#include "scenes/cameras/camera_file.h"
#include "scenes/cameras/subject.h"
#include "scenes/cameras/views.h"
#include "scenes/document/document.h"

namespace rc {

// A camera before the objects are known.
struct CameraDraft {
  Animated<Camera> camera;
  std::optional<Node> node;
  std::optional<Node> from_model;
  std::shared_ptr<const CameraFile> file;
  std::optional<ViewSpread> views;

  // Whether the objects' size or place decides what it sees.
  bool is_fitted() const {
    const Camera& first = camera.initial();
    return first.fits_ortho || !(first.position || first.pose || from_model || file ||
                                 (first.target && first.distance));
  }

  bool may_distort() const {
    const auto has_terms = [](const auto& lens) { return lens.distortion.has_value(); };
    return has_terms(camera.initial()) || (file && std::ranges::any_of(file->frames, has_terms));
  }
};

CameraDraft read_camera(const Node& node, Assets& assets);

// From the `animation` section, whose keys these are. Throws InputError.
struct ViewKeys {
  std::optional<Node> views, seed, elevations;
};
void read_views(const ViewKeys& keys, CameraDraft& draft);

// `objects` are all of the scene's, of which the subject may be some. Throws InputError.
Animated<Camera> complete_camera(const CameraDraft& draft, std::span<const Object> objects,
                                 const Subject& subject, ivec2 size);

}  // namespace rc
