#pragma once

#include "gl_driver/drawing/drawing.h"

namespace rc::gl {

// In a share group.
struct FramebufferNames {};

// In a context.
struct FramebufferState {};

// Throws GL_INVALID_FRAMEBUFFER_OPERATION. Asked for before the first draw or clear after
// Context::changed(stale::target) or a flush.
Target draw_target(Context& c);

// The end of glFlush or glFinish. All queued work is done by then.
void finish_front(Context& c, bool is_finish);

}  // namespace rc::gl
