// An invisible floor under the objects, which shows only their shadow.
#pragma once

#include <span>

#include "frame/draw.h"
#include "scenes/animated.h"
#include "scenes/document/document.h"
#include "scenes/view.h"

namespace rc {

struct Floor {
  float opacity = 0.6F;  // of the shadow at its darkest; 0 for no floor
};

// True, false, or a section.
Animated<Floor> read_floor(const Node& node);

// To be drawn before `objects`, which cast the shadow. `lower` and `upper` bound them in every
// frame, in world space before the turntable.
Draw draw_floor(const Floor& floor, const dvec3& lower, const dvec3& upper, const View& view,
                std::span<const Draw> objects);

}  // namespace rc
