// Where colours are held between 0 and 1 (ARB_color_buffer_float).
#pragma once

#include "gl_driver/drawing/drawing.h"

namespace rc::gl {

struct InternalFormat;

bool clamps_vertex_color(const Context& c, const Target& target);
bool clamps_fragment_color(const Context& c, const Target& target);
bool clamps_read_color(const Context& c, const InternalFormat& format);

// What a query returns for a colour of the state, which is clamped where fragments are.
vec4 as_queried(const Context& c, const vec4& color);

}  // namespace rc::gl
