#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/enum.h"
#include "base/memo.h"
#include "images/image.h"

namespace rc {

RC_ENUM(MagFilter, nearest, linear)
RC_ENUM(MinFilter, nearest, linear, nearest_mipmap_nearest, linear_mipmap_nearest,
        nearest_mipmap_linear, linear_mipmap_linear)
RC_ENUM(Wrap, repeat, mirrored_repeat, clamp, clamp_to_edge, clamp_to_border)

struct Sampler {
  MinFilter min_filter = MinFilter::linear_mipmap_linear;
  MagFilter mag_filter = MagFilter::linear;
  std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};
  vec4 border{0};
};

constexpr bool uses_mipmaps(MinFilter filter) {
  return filter != MinFilter::nearest && filter != MinFilter::linear;
}

// What a lookup returns for a stored colour: (L, L, L, 1) for luminance, (0, 0, 0, A) for alpha,
// and so on. One-channel formats take red, except `alpha`.
Rgba8 apply_format(Rgba8 color, TextureFormat format);

// A 2D texture or a cube map, with its sampler and, if that needs one, its mip chain.
class Texture {
 public:
  // `faces` is one image, or six square ones of a size (+x -x +y -y +z -z), as they are in a file.
  // Throws InputError.
  Texture(std::vector<Image> faces, TextureFormat format, const Sampler& sampler);

  TextureFormat format() const { return format_; }
  const Sampler& sampler() const { return sampler_; }
  bool is_cube_map() const { return face_count() == 6; }
  int face_count() const { return static_cast<int>(chains_.size()); }
  int level_count() const { return static_cast<int>(chains_[0].size()); }

  // As glTexImage2D takes it: row 0 is at t = 0. The format is already applied.
  const Image& level(int index, int face = 0) const { return chains_[face][index]; }

  // For the rasterizer's own layout of the texels, which all its threads share.
  const Memo& memo() const { return memo_; }

 private:
  TextureFormat format_;
  Sampler sampler_;
  std::vector<std::vector<Image>> chains_;
  Memo memo_;
};

using TextureHandle = std::shared_ptr<const Texture>;

// A 2D texture.
TextureHandle make_texture(Image image, TextureFormat format = TextureFormat::rgba,
                           const Sampler& sampler = {});

}  // namespace rc
