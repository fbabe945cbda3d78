#pragma once

#include <GL/glx.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <memory>

namespace rc::gl::glx {

struct FreeWithXlib {
  void operator()(void* memory) const { XFree(memory); }
};

template <class T>
using XlibPointer = std::unique_ptr<T, FreeWithXlib>;

}  // namespace rc::gl::glx
