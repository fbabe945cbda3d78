// Which X visual stands for which config. Before GLX 1.3, a visual was the only name for one.
#pragma once

#include "gl_driver/glx/configs.h"

namespace rc::gl::glx {

// 0 and null on a screen whose pixels are not 24 bits of red, green and blue.
VisualID visual_id_of(Display* display, const Config& config);
XlibPointer<XVisualInfo> visual_of(Display* display, const Config& config);

const Config* find_config(Display* display, const XVisualInfo* visual);

// The attributes are in the form of glXChooseVisual.
XlibPointer<XVisualInfo> choose_visual(Display* display, int screen, const int* list);

}  // namespace rc::gl::glx
