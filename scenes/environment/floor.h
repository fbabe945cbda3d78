// An invisible floor under the objects, which shows only their shadow.
#pragma once

#include <span>
#include <vector>

#include "frame/draw.h"
#include "scenes/box.h"
#include "scenes/view.h"

namespace rc {

struct Floor {
  float opacity = 0.6F;  // of the shadow at its darkest; 0 for no floor
};

// The share of the light that each of the floor's cells loses to `objects`. `bounds` holds them in
// every frame, in world space before the turntable.
using FloorShadow = std::vector<float>;
FloorShadow cast_on_floor(const Box& bounds, const View& view, std::span<const Draw> objects);

// To be drawn before the objects.
Draw draw_floor(const Floor& floor, const Box& bounds, const View& view, const FloorShadow& shadow);

}  // namespace rc
