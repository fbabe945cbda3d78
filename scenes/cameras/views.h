// Where `animation.views` puts the camera.
#pragma once

#include <functional>
#include <optional>

#include "scenes/cameras/camera.h"

namespace rc {

struct ViewSpread {
  std::optional<int> seed;  // without one, the views are evenly spaced
  glm::dvec2 elevations{-90, 90};
};

// What gives a camera its bearing in each of `count` frames. One that has a bearing goes around the
// level ring through it; any other covers the sphere between the elevations.
std::function<void(Camera&, int frame)> spread_views(const ViewSpread& spread, int count);

}  // namespace rc
