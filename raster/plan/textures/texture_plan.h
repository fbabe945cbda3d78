// A texture as the kernels sample it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "frame/texture.h"
#include "raster/plan/textures/texel_store.h"

namespace rc::raster {

class Buffer;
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

// One slice, where it lies: in rows from t = 0, or in a buffer's tiles.
struct SliceView {
  const std::uint32_t* words = nullptr;
  ivec2 size{0};  // with any border
  const Buffer* buffer = nullptr;
};

// Any texture can be read where its slices lie, and filtered in floats. The usual kinds have a
// faster way besides: a `store`, or `depth`.
struct TexturePlan {
  const Texture* source = nullptr;  // only to tell plans apart
  Sampler sampler;
  TextureTarget target = TextureTarget::texture_2d;
  TextureFormat format = TextureFormat::rgba;
  ivec2 size{0};
  int layers = 1;  // of the first level, without a border
  bool is_cube_map = false;
  bool is_volume = false;
  bool is_srgb = false;  // texels are decoded before they are filtered
  int last_level = 0;    // that the filter reaches
  float lod_bias = 0;

  const Texels* texels = nullptr;
  std::vector<SliceView> slices;  // each level has as many places as the first
  bool has_buffers = false;
  Swizzles swizzles = unswizzled;  // from the channels that are stored to a lookup's
  bool is_swizzled = false;        // beyond what the format does

  std::shared_ptr<const TexelStore> store;
  DepthTexels depth;

  int level_count() const { return texels->is_target() ? 1 : texels->level_count(); }
  int slice_count(int level) const { return texels->is_target() ? 1 : texels->layer_count(level); }
  const FormatLayout& layout() const {
    return layout_of(is_srgb ? BufferFormat::srgb8_alpha8 : texels->format);
  }

  bool is_anisotropic() const {
    return sampler.anisotropy > 1 && depth.words == nullptr && !is_cube_map && !is_volume &&
           uses_mipmaps(sampler.min_filter);
  }

  bool is_opaque() const { return swizzles[3] == Swizzle::one; }
};

// With `is_srgb`, texels of rgba8 stand for those of srgb8_alpha8.
TexturePlan plan_texture(const Texture& texture, float lod_bias, BufferPool& buffers,
                         bool is_srgb = false);

}  // namespace rc::raster
