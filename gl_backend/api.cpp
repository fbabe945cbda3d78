#include "gl_backend/api.h"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <utility>

#include "base/errors.h"

namespace rc::gl {

void Api::load(Function (*address_of)(const char*)) {
#define RC_GL_LOAD(name) name = reinterpret_cast<decltype(name)>(address_of("gl" #name));
  RC_GL_FUNCTIONS(RC_GL_LOAD)
#undef RC_GL_LOAD
}

GLint Api::integer(GLenum name) const {
  std::array<GLint, 2> values{};  // GL_MAX_VIEWPORT_DIMS has two
  GetIntegerv(name, values.data());
  return values[0];
}

std::string_view Api::string(GLenum name) const {
  const GLubyte* text = GetString(name);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool Api::has_version(int major, int minor) const {
  std::pair version{0, 0};
  std::sscanf(string(GL_VERSION).data(), "%d.%d", &version.first, &version.second);
  return version >= std::pair{major, minor};
}

bool Api::has_extension(std::string_view name) const {
  return fmt::format(" {} ", string(GL_EXTENSIONS)).find(fmt::format(" {} ", name)) !=
         std::string::npos;
}

void Api::check(std::string_view activity) const {
  const GLenum error = GetError();
  if (error == GL_NO_ERROR) return;
  if (error == GL_OUT_OF_MEMORY) {
    throw BackendError(fmt::format("OpenGL ran out of memory while {}", activity));
  }
  throw BackendError(fmt::format("OpenGL reported error {:#06x} while {}", error, activity));
}

}  // namespace rc::gl
