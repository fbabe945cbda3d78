#pragma once

#include <string_view>

#include "gl_driver/egl/errors.h"

namespace rc::gl::egl {

// There is one of each, whatever the platform.
EGLDisplay the_display();
EGLDeviceEXT the_device();

// Ours of that name, or null.
void* find_function(std::string_view name);

// libEGL's function that tells what eglBindAPI was given.
extern EGLenum (*current_api)();

}  // namespace rc::gl::egl
