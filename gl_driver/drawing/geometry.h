// What may come between the vertex stage and the rasterizer: a geometry shader, the counting and
// capture of primitives, and their discarding (OpenGL 3.3, sections 2.12 to 2.17 and 3.1).
#pragma once

#include "frame/draw.h"
#include "gl_driver/api/errors.h"

namespace rc::gl {

struct Context;

// Whether there is any of that.
bool has_geometry_stage(const Context& c);

// GL_INVALID_OPERATION unless the geometry shader and transform feedback take such primitives.
void require_fitting_mode(const Context& c, GLenum mode);

// All but the rasterizing is done at once.
void draw_through_geometry_stage(Context& c, Draw draw);

}  // namespace rc::gl
