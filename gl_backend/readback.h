#pragma once

#include "frame/backend.h"
#include "gl_backend/objects/framebuffers.h"

namespace rc::gl {

// Brings in the depths, normals and ids that the pass asks for, from the target that it was just
// drawn into.
void read_gbuffer(const Api& gl, Framebuffers& framebuffers, const RenderPass& pass,
                  Framebuffer& output);

}  // namespace rc::gl
