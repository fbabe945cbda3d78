// What becomes of a draw's fragments, in the seam's terms.
#pragma once

#include "frame/fragment_ops.h"
#include "gl_driver/drawing/drawing.h"

namespace rc::gl {

// What has no effect is left at its default, so that more draws have equal states.
FragmentOps fragment_ops_for(const Context& c, const Target& target);

// Whether fragments' colours make any difference.
bool needs_colors(const FragmentOps& ops);

// Where the primitives with this gl_Layer go. A target that is not layered takes them all, and one
// that lacks the layer gives an empty one.
Target layer_of(const Target& target, int layer);

}  // namespace rc::gl
