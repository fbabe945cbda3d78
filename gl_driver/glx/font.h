#pragma once

#include "gl_driver/glx/glx.h"

namespace rc::gl::glx {

// glXUseXFont: makes a display list of one glBitmap from each of `count` glyphs.
void make_glyph_lists(Display* display, Font font, int first, int count, int first_list);

}  // namespace rc::gl::glx
