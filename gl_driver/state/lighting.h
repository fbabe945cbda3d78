#pragma once

namespace rc::gl {

struct Context;

// Under GL_COLOR_MATERIAL a draw takes the vertex colour in place of the material's, so the stored
// materials catch up with the current colour only here: before they are read, or tracking changes.
void apply_color_material(Context& c);

}  // namespace rc::gl
