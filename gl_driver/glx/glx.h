#pragma once

#include <GL/glx.h>

#include "gl_driver/x11/xlib.h"

namespace rc::gl::glx {

using x11::XlibPointer;

}  // namespace rc::gl::glx
