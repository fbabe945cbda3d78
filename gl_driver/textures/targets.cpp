#include "gl_driver/textures/targets.h"

#include <algorithm>
#include <bit>

namespace rc::gl {
namespace {

// In the order of TextureTarget.
constexpr auto proxy_targets = token_table<TextureTarget>(
    GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_CUBE_MAP, GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_3D,
    GL_PROXY_TEXTURE_RECTANGLE, GL_PROXY_TEXTURE_1D_ARRAY, GL_PROXY_TEXTURE_2D_ARRAY, GL_NONE,
    GL_PROXY_TEXTURE_2D_MULTISAMPLE, GL_PROXY_TEXTURE_2D_MULTISAMPLE_ARRAY);

}  // namespace

bool is_proxy_target(GLenum name) {
  return name != GL_NONE && std::ranges::count(proxy_targets, name) > 0;
}

ImageTarget::ImageTarget(GLenum name) : is_proxy(is_proxy_target(name)) {
  if (is_proxy) {
    target = TextureTarget(std::ranges::find(proxy_targets, name) - proxy_targets.begin());
  } else if (name - GL_TEXTURE_CUBE_MAP_POSITIVE_X < 6) {
    face = static_cast<int>(name - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
  } else {
    require(name != GL_TEXTURE_CUBE_MAP, GL_INVALID_ENUM,
            "the target must be one face of the cube map");
    target = from_gl<TextureTarget>(name);
  }
}

ImageTarget ImageTarget::of_pixels(const Context& c, GLenum name, int dimensions) {
  const ImageTarget result(existing(c.api, name));
  require(result.dimensions() == dimensions && result.target < TextureTarget::buffer,
          GL_INVALID_ENUM, "the command is not for that target");
  return result;
}

ImageTarget ImageTarget::real(const Context& c, GLenum name, int dimensions) {
  require(!is_proxy_target(name), GL_INVALID_ENUM, "a proxy has no texels");
  return of_pixels(c, name, dimensions);
}

int ImageTarget::dimensions() const { return spatial_axes(target) + (is_array(target) ? 1 : 0); }

int ImageTarget::longest_side() const {
  return target == TextureTarget::texture_3d ? max_3d_texture_side : limits::texture_side;
}

void ImageTarget::check_level(GLint level) const {
  static_assert(std::bit_width<unsigned>(limits::texture_side) == max_texture_levels);
  const int levels = has_mipmaps(target) ? std::bit_width<unsigned>(longest_side()) : 1;
  require(level >= 0 && level < levels, GL_INVALID_VALUE, "the target has no such level");
}

}  // namespace rc::gl
