// GL's state in the seam's terms.
#pragma once

#include <optional>
#include <vector>

#include "frame/draw.h"
#include "gl_driver/state/state.h"
#include "gl_driver/vertices/attributes.h"

namespace rc::gl {

struct Context;

Lights lights_of(const LightingState& lighting);
Material material_of(const MaterialState& material);
std::optional<Rect> scissor_of(const Context& c);

// Those of texture_units() that the program leaves to fixed function. It may flush.
std::vector<TextureUnit> units_of_draw(Context& c);

// Both take the lights and textures from the context's derived state, and the first its units and
// target too. What has no effect is left at its default, so that more draws have equal states.
DrawState draw_state_of(Context& c);
DrawState vertex_state_of(Context& c);

AttributeSet attributes_read(const Context& c, const DrawState& state);

}  // namespace rc::gl
