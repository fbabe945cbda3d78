// The variants of commands that set or get a named parameter, such as glFog and glTexEnv.
#pragma once

#include <type_traits>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"

// The forms that end in i, f, iv and fv.
#define GL_PARAMETER_ENTRIES(stem, ...) \
  GL_ENTRIES(stem##i, __VA_ARGS__) GL_ENTRIES(stem##f, __VA_ARGS__)

namespace rc::gl {

inline int parameter_count(GLenum name) {
  switch (name) {
    case GL_AMBIENT:
    case GL_DIFFUSE:
    case GL_SPECULAR:
    case GL_EMISSION:
    case GL_AMBIENT_AND_DIFFUSE:
    case GL_POSITION:
    case GL_LIGHT_MODEL_AMBIENT:
    case GL_FOG_COLOR:
    case GL_TEXTURE_BORDER_COLOR:
    case GL_TEXTURE_SWIZZLE_RGBA:
    case GL_TEXTURE_ENV_COLOR:
    case GL_OBJECT_PLANE:
    case GL_EYE_PLANE: return 4;
    case GL_SPOT_DIRECTION:
    case GL_COLOR_INDEXES:
    case GL_POINT_DISTANCE_ATTENUATION: return 3;
    default: return 1;
  }
}

// `set` takes the context, the command's one or two names, and a Parameter.
template <auto set, bool is_legal_anywhere = false>
struct SetParameter {
  template <class Given>
  void operator()(Context& c, GLenum name, Given given) const {
    pass_on(c, given, name, name);
  }
  template <class Given>
  void operator()(Context& c, GLenum target, GLenum name, Given given) const {
    pass_on(c, given, name, target, name);
  }

 private:
  template <class Given, class... Enums>
  static void pass_on(Context& c, Given given, [[maybe_unused]] GLenum name, Enums... names) {
    using Run = Execution<set, is_legal_anywhere>;
    if constexpr (std::is_pointer_v<Given>) {
      if (given != nullptr) Run::now_or_later(c, names..., Parameter(given, parameter_count(name)));
    } else {
      Run::now_or_later(c, names..., Parameter(given));
    }
  }
};

// `get` takes the context and the command's two names, and returns Values.
template <auto get>
struct GetParameter {
  template <class Number>
  void operator()(Context& c, GLenum target, GLenum name, Number* out) const {
    get(c, target, name).store(out);
  }
};

}  // namespace rc::gl
