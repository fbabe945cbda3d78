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
  int anisotropy = 1;                  // 1 to 16; for 2D texels
  std::optional<CompareFunc> compare;  // for a depth buffer: gives 1 where `r compare depth`
  bool seamless = false;               // a cube map is filtered across its edges
  bool operator==(const Sampler&) const = default;
};

constexpr bool uses_mipmaps(MinFilter filter) {
  return filter != MinFilter::nearest && filter != MinFilter::linear;
}

// A 1D texture is one row high, and a rectangle's coordinates count texels.
RC_ENUM(TextureTarget, texture_2d, cube_map, texture_1d, texture_3d, rectangle)

// A target must have one sample, and have been stored by an earlier pass. Its colours get mipmaps
// if the sampler needs them. Its depths have one level, and stand in every channel of `format`.
struct Texture {
  TexelsHandle texels;
  Sampler sampler;
  TextureTarget target = TextureTarget::texture_2d;
  TextureFormat format = TextureFormat::rgba;

  ivec2 size() const { return texels->size; }
  bool is_cube_map() const { return target == TextureTarget::cube_map; }
  bool is_depth() const { return texels->is_depth(); }
};

using TextureHandle = std::shared_ptr<const Texture>;

// A 2D texture or a cube map, from what make_texels() takes. Throws InputError.
TextureHandle make_texture(std::vector<Image> faces, TextureFormat format, const Sampler& sampler);
TextureHandle make_texture(Image image, TextureFormat format = TextureFormat::rgba,
                           const Sampler& sampler = {});

}  // namespace rc
