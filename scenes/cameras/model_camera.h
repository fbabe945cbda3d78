#pragma once

#include <functional>
#include <span>

#include "scenes/cameras/camera.h"
#include "scenes/document/document.h"
#include "scenes/objects/object.h"

namespace rc {

// What gives a camera, in a frame, the pose of the first model's camera `name`, and as much of its
// lens as the scene's `camera` leaves out. Throws InputError.
std::function<void(Camera&, int frame)> model_camera(const Node& name, const Node& camera,
                                                     std::span<const Object> objects,
                                                     const Timeline& timeline);

}  // namespace rc
