// The OpenGL backends that this system has, as CMake's RENDER_CUBE_GL_BACKENDS lists them.
#pragma once

#include <string>
#include <vector>

namespace rc::test {

// "osmesa" if Mesa has it, and "egl". The first is the one that `gl` stands for.
std::vector<std::string> gl_backends();

inline bool has_osmesa() { return gl_backends().front() == "osmesa"; }

}  // namespace rc::test
