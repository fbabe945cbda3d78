// An invisible floor under the objects, which shows only their shadow.
#pragma once

#include <span>

#include "frame/draw.h"
#include "scenes/box.h"
#include "scenes/view.h"

namespace rc {

struct Floor {
  float opacity = 0.6F;  // of the shadow at its darkest; 0 for no floor
};

// To be drawn before `objects`, which cast the shadow. `bounds` holds them in every frame, in world
// space before the turntable.
Draw draw_floor(const Floor& floor, const Box& bounds, const View& view,
                std::span<const Draw> objects);

}  // namespace rc
