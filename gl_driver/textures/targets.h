// The targets that texture commands name.
#pragma once

#include "gl_driver/api/enums.h"
#include "gl_driver/context.h"
#include "gl_driver/textures/texture_object.h"

namespace rc::gl {

// The target of a command that takes one image.
struct ImageTarget {
  // Fails with GL_INVALID_ENUM.
  explicit ImageTarget(GLenum name);

  // The same, but also for a proxy or the wrong number of dimensions.
  static ImageTarget real(GLenum name, int dimensions);

  int dimensions() const;
  int longest_side() const;

  // Fails with GL_INVALID_VALUE.
  void check_level(GLint level) const;

  TextureObject& object(Context& c) const {
    return *(is_proxy ? c.textures.proxies : c.textures.active_unit().bound)[target];
  }

  TextureTarget target = TextureTarget::cube_map;
  int face = 0;
  bool is_proxy = false;
};

bool is_proxy_target(GLenum name);

inline TextureObject& bound_texture(Context& c, GLenum target) {
  return *c.textures.active_unit().bound[from_gl<TextureTarget>(target)];
}

}  // namespace rc::gl
