// What the technique `pbr` is lit by.
#pragma once

#include <optional>

#include "frame/draw.h"
#include "frame/pbr/pbr.h"
#include "scenes/view.h"

namespace rc {

// A scene's `environment` section, at one time.
struct Surroundings {
  EnvironmentHandle map;
  vec3 color{1};  // sRGB; it tints a map
  float intensity = 1;
  double rotate = 0;
  bool from_camera = false;  // `rotate` counts from the way that the first frame's camera faces
  bool visible = false;
  dvec3 camera_right{1, 0, 0};  // in that frame
};

// Fills in the lights and the environment of `view.physical`, from the view's own lights.
void light_physically(const std::optional<Surroundings>& surroundings, View& view);

// Fills the picture with the environment, and leaves depth alone.
Draw draw_backdrop(const View& view);

}  // namespace rc
