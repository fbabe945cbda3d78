// GL's state in the seam's terms.
#pragma once

#include <optional>

#include "frame/draw.h"
#include "gl_driver/state/state.h"
#include "gl_driver/vertices/attributes.h"

namespace rc::gl {

struct Context;

Lights lights_of(const LightingState& lighting);
Material material_of(const MaterialState& material);
std::optional<Rect> scissor_of(const Context& c);

// Both take the lights from the context's derived state, and the first its units and target too.
// What has no effect is left at its default, so that more draws have equal states.
DrawState draw_state_of(const Context& c);
DrawState vertex_state_of(const Context& c);

AttributeSet attributes_read(const Context& c, const DrawState& state);

}  // namespace rc::gl
