// A texture as the kernels sample it.
#pragma once

#include <cstdint>
#include <memory>

#include "frame/texture.h"
#include "raster/plan/texel_store.h"

namespace rc::raster {

class BufferPool;

// A level of detail has this many bits of fraction. A register of Type::lod has them in its first
// plane, and their range over the batch at the start of its second.
inline constexpr int lod_bits = 16;

constexpr bool filters_linearly(MinFilter filter) {
  return filter == MinFilter::linear || filter == MinFilter::linear_mipmap_nearest ||
         filter == MinFilter::linear_mipmap_linear;
}

constexpr bool needs_level_of_detail(const Sampler& sampler) {
  return sampler.min_filter !=
         (sampler.mag_filter == MagFilter::linear ? MinFilter::linear : MinFilter::nearest);
}

// A depth buffer, which is sampled where it lies.
struct DepthTexels {
  const std::uint32_t* words = nullptr;
  const std::int32_t* tile_flags = nullptr;  // 0 where a tile is all `clear_depth`
  float clear_depth = 0;
  float border_depth = 0;
  int tiles_across = 0;
  bool is_float = false;
};

struct TexturePlan {
  const Texture* source = nullptr;  // only to tell plans apart
  Sampler sampler;
  TextureFormat format = TextureFormat::rgba;
  ivec2 size{0};
  bool is_cube_map = false;
  bool is_volume = false;
  bool is_srgb = false;  // texels are decoded before they are filtered
  int last_level = 0;
  float lod_bias = 0;
  const Texels* texels = nullptr;           // for the levels that the store has yet to lay out
  std::shared_ptr<const TexelStore> store;  // or else
  DepthTexels depth;

  bool is_anisotropic() const {
    return sampler.anisotropy > 1 && store && !is_cube_map && !is_volume &&
           uses_mipmaps(sampler.min_filter);
  }

  bool is_opaque() const {
    return format == TextureFormat::rgb || format == TextureFormat::luminance;
  }
};

TexturePlan plan_texture(const Texture& texture, float lod_bias, BufferPool& buffers);

}  // namespace rc::raster
