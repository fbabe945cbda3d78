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

  // The same, but also unless glTexImage takes it, in this context and with so many dimensions.
  static ImageTarget of_pixels(const Context& c, GLenum name, int dimensions);

  // And also for a proxy.
  static ImageTarget real(const Context& c, GLenum name, int dimensions);

  int dimensions() const;  // with an array's layers
  int longest_side() const;

  // Fails with GL_INVALID_VALUE.
  void check_level(GLint level) const;

  // Between a command's sizes or offsets and an image's. A 1D array's rows are its slices.
  ivec3 reordered(ivec3 v) const {
    return target == TextureTarget::array_1d ? ivec3(v.x, v.z, v.y) : v;
  }

  TextureObject& object(Context& c) const {
    return *(is_proxy ? c.textures.proxies : c.textures.active_unit().bound)[target];
  }

  TextureTarget target = TextureTarget::cube_map;
  int face = 0;
  bool is_proxy = false;
};

bool is_proxy_target(GLenum name);

inline TextureObject& bound_texture(Context& c, GLenum target) {
  return *c.textures.active_unit().bound[from_gl<TextureTarget>(existing(c.api, target))];
}

}  // namespace rc::gl
