#include "gl_driver/textures/targets.h"

#include <algorithm>
#include <bit>

namespace rc::gl {
namespace {

// In the order of TextureTarget.
constexpr std::array<GLenum, 5> proxy_targets = {GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_CUBE_MAP,
                                                 GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_3D,
                                                 GL_PROXY_TEXTURE_RECTANGLE};

}  // namespace

bool is_proxy_target(GLenum name) { return std::ranges::count(proxy_targets, name) > 0; }

ImageTarget::ImageTarget(GLenum name) : is_proxy(is_proxy_target(name)) {
  if (is_proxy) {
    target = TextureTarget(std::ranges::find(proxy_targets, name) - proxy_targets.begin());
  } else if (name - GL_TEXTURE_CUBE_MAP_POSITIVE_X < 6) {
    face = static_cast<int>(name - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
  } else {
    require(name != GL_TEXTURE_CUBE_MAP, GL_INVALID_ENUM);
    target = from_gl<TextureTarget>(name);
  }
}

ImageTarget ImageTarget::real(GLenum name, int dimensions) {
  const ImageTarget result(name);
  require(!result.is_proxy && result.dimensions() == dimensions, GL_INVALID_ENUM);
  return result;
}

int ImageTarget::dimensions() const {
  return target == TextureTarget::texture_1d ? 1 : target == TextureTarget::texture_3d ? 3 : 2;
}

int ImageTarget::longest_side() const {
  return target == TextureTarget::texture_3d ? max_3d_texture_side : limits::texture_side;
}

void ImageTarget::check_level(GLint level) const {
  static_assert(std::bit_width<unsigned>(limits::texture_side) == max_texture_levels);
  const int levels =
      target == TextureTarget::rectangle ? 1 : std::bit_width<unsigned>(longest_side());
  require(level >= 0 && level < levels, GL_INVALID_VALUE);
}

}  // namespace rc::gl
