// Xlib is loaded when it is first called, so a program that draws off screen doesn't need it.
#pragma once

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <memory>

#include "base/shared_library.h"

#define XLIB(function) ::rc::gl::x11::xlib().find<decltype(&(function))>(#function)

namespace rc::gl::x11 {

inline const SharedLibrary& xlib() {
  static const auto& library = *new SharedLibrary("libX11.so.6");  // for exit handlers too
  return library;
}

struct FreeWithXlib {
  void operator()(void* memory) const { XLIB(XFree)(memory); }
};

template <class T>
using XlibPointer = std::unique_ptr<T, FreeWithXlib>;

}  // namespace rc::gl::x11
