// EGL's frame buffer configurations (EGL 1.4, section 3.4). Every display has the same ones.
#pragma once

#include <functional>
#include <vector>

#include "gl_driver/egl/errors.h"
#include "gl_driver/framebuffers/surface.h"

namespace rc::gl::egl {

// Gives the X visual of a display's windows, or 0 if it has none. That may open a connection, so it
// is called only for a program that asks about windows.
using FindVisual = std::function<EGLint()>;

struct Config {
  EGLint id;
  SurfaceFormat format;  // of a pbuffer

  EGLint attribute(EGLint name, const FindVisual& find_visual) const;
};

const Config& config_of(EGLConfig handle);
std::vector<const Config*> matching_configs(const EGLint* attributes,
                                            const FindVisual& find_visual);

}  // namespace rc::gl::egl
