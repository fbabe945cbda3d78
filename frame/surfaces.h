// Depth, normals and ids are those that a pass's draws would give with one sample, at each pixel's
// centre, and without edges.
#pragma once

#include "frame/render_pass.h"

namespace rc {

// Whether they then need a depth buffer other than that of the colours. Such a pass has no buffers.
bool tests_surfaces_apart(const RenderPass& pass);

// For a backend that cannot draw both at once: a pass with the same surfaces, and no other result.
RenderPass surfaces_alone(const RenderPass& pass);

}  // namespace rc
