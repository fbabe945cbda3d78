// Texels, with a way of sampling them.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/enum.h"
#include "frame/fragment_ops.h"
#include "frame/texels.h"

namespace rc {

RC_ENUM(MagFilter, nearest, linear)
RC_ENUM(MinFilter, nearest, linear, nearest_mipmap_nearest, linear_mipmap_nearest,
        nearest_mipmap_linear, linear_mipmap_linear)
RC_ENUM(Wrap, repeat, mirrored_repeat, clamp, clamp_to_edge, clamp_to_border)

struct Sampler {
  MinFilter min_filter = MinFilter::linear_mipmap_linear;
  MagFilter mag_filter = MagFilter::linear;
  std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};  // a cube map is clamped to its edges
  vec4 border{0};                                        // red is a depth texture's
  Wrap wrap_r = Wrap::repeat;
  float min_lod = -1000;
  float max_lod = 1000;
  int anisotropy = 1;                  // 1 to 16; for 2D textures and their arrays
  std::optional<CompareFunc> compare;  // for depths: gives 1 where `r compare depth`
  bool seamless = false;               // a cube map is filtered across its edges
  glm::uvec4 integer_border{0};        // for a texture of integers
  bool operator==(const Sampler&) const = default;
};

constexpr bool uses_mipmaps(MinFilter filter) {
  return filter != MinFilter::nearest && filter != MinFilter::linear;
}

// A 1D texture is one row high, as is a buffer, and a rectangle's coordinates count texels. Fixed
// function has the targets up to that one.
RC_ENUM(TextureTarget, texture_2d, cube_map, texture_1d, texture_3d, rectangle, array_1d, array_2d,
        buffer, multisample, multisample_array)

RC_ENUM(Swizzle, red, green, blue, alpha, zero, one)
using Swizzles = std::array<Swizzle, 4>;
inline constexpr Swizzles unswizzled{Swizzle::red, Swizzle::green, Swizzle::blue, Swizzle::alpha};

// The swizzles that do what `second` does after `first`.
constexpr Swizzles composed(const Swizzles& first, Swizzles second) {
  for (Swizzle& each : second) {
    if (each <= Swizzle::alpha) each = first[static_cast<int>(each)];
  }
  return second;
}

// A target must have been stored by an earlier pass. One of rgba8 gets mipmaps if the sampler needs
// them. A depth stands in every channel of `format`.
struct Texture {
  TexelsHandle texels;
  Sampler sampler;
  TextureTarget target = TextureTarget::texture_2d;
  TextureFormat format = TextureFormat::rgba;
  Swizzles swizzles = unswizzled;  // of what the format gives
  float lod_bias = 0;              // besides that of a unit

  ivec2 size() const { return texels->size; }
  bool is_cube_map() const { return target == TextureTarget::cube_map; }
  bool is_depth() const { return texels->is_depth(); }
  bool operator==(const Texture&) const = default;
};

using TextureHandle = std::shared_ptr<const Texture>;

// A 2D texture or a cube map, from what make_texels() takes. Throws InputError.
TextureHandle make_texture(std::vector<Image> faces, TextureFormat format, const Sampler& sampler);
TextureHandle make_texture(Image image, TextureFormat format = TextureFormat::rgba,
                           const Sampler& sampler = {});

}  // namespace rc
