// One level of a texture, or of a cube map's face.
#pragma once

#include <memory>
#include <vector>

#include "frame/texture.h"
#include "gl_driver/textures/image_store.h"

namespace rc::gl {

using glm::ivec3;

constexpr bool is_array(TextureTarget target) {
  using enum TextureTarget;
  return target == array_1d || target == array_2d || target == multisample_array;
}

constexpr bool is_multisample(TextureTarget target) { return target >= TextureTarget::multisample; }

constexpr bool has_mipmaps(TextureTarget target) {
  return target != TextureTarget::rectangle && target < TextureTarget::buffer;
}

// Those along which a texture is filtered.
constexpr int spatial_axes(TextureTarget target) {
  using enum TextureTarget;
  return target == texture_1d || target == array_1d || target == buffer ? 1
         : target == texture_3d                                         ? 3
                                                                        : 2;
}

inline ivec3 next_level_size(TextureTarget target, ivec3 size) {
  return glm::max(size / ivec3(2, 2, is_array(target) ? 1 : 2), 1);
}

struct TextureImage {
  GLenum format_name = GL_RGBA;
  InternalFormat format;
  ivec3 size{0};    // without the border; z counts the layers of either kind of array
  ivec3 border{0};  // along each axis
  int samples = 1;
  bool has_fixed_sample_locations = true;
  std::vector<std::shared_ptr<ImageStore>> slices;  // with the border; none if empty, or a proxy's
  ivec2 generated_chain{-1};  // the first and last level of the generated mipmaps that it is among

  bool is_defined() const { return format.base != GL_NONE; }
  ivec3 size_with_border() const { return size + 2 * border; }

  void allocate() {
    const ivec3 whole = size_with_border();
    slices.clear();
    for (int z = 0; size.x > 0 && size.y > 0 && size.z > 0 && z < whole.z; ++z) {
      slices.push_back(std::make_shared<ImageStore>(format, ivec2(whole), samples));
    }
  }
};

}  // namespace rc::gl
