// EGL's frame buffer configurations (EGL 1.4, section 3.4). All are for pbuffers and OpenGL.
#pragma once

#include <vector>

#include "gl_driver/egl/errors.h"
#include "gl_driver/framebuffers/surface.h"

namespace rc::gl::egl {

struct Config {
  EGLint id;
  SurfaceFormat format;

  EGLint attribute(EGLint name) const;
};

const Config& config_of(EGLConfig handle);
std::vector<const Config*> matching_configs(const EGLint* attributes);

}  // namespace rc::gl::egl
