// glMaterial between Begin and End. A draw has one material, so the rasterizer lights the vertices
// of each material beforehand, and the primitives are drawn with those colours.
#pragma once

#include <span>

#include "gl_driver/vertices/immediate.h"

namespace rc::gl {

// The block has all attributes, and the runs cover its vertices.
void draw_with_materials(Context& c, const PrimitivesHandle& block,
                         std::span<const MaterialRun> runs);

}  // namespace rc::gl
