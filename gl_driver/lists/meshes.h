#pragma once

#include <vector>

#include "gl_driver/lists/lists.h"

namespace rc::gl {

// Appends commands with the effect of the calls. Whole blocks in a row become one indexed mesh with
// bounds, which every call of the list shares. Whatever else there is gets replayed.
void compile_meshes(std::vector<VertexCall> calls, DisplayList& commands);

}  // namespace rc::gl
