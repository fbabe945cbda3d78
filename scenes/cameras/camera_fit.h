#pragma once

#include "scenes/cameras/camera.h"
#include "scenes/cameras/subject.h"

namespace rc {

// Fills in what the camera leaves out, once for the whole animation. Throws an InputError, for the
// caller to place.
Animated<Camera> fit_camera(Animated<Camera> camera, const Subject& subject);

}  // namespace rc
