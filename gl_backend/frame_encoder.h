// Runs a frame's passes, each in the framebuffer that suits it.
#pragma once

#include "frame/backend.h"
#include "gl_backend/draw_encoder.h"

namespace rc::gl {

// Leaves the picture in the window, which has the last pass's size, and that bound. Fills the
// G-buffer of `output`, and no more of it.
void encode_frame(const Api& gl, Objects& objects, int unit_count, const Frame& frame,
                  Framebuffer& output);

}  // namespace rc::gl
