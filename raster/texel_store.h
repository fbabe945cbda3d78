// A texture laid out so that one 16-byte load fetches a whole 2x2 footprint.
//
// Each entry pairs a texel with the one in the next row, which doubles the memory. A level also has
// a rim of the texels that its wrap modes put there, so that no footprint straddles an edge.
#pragma once

#include <array>
#include <cstdint>

#include "frame/texture.h"

namespace rc::raster {

struct TexelPair {
  Rgba8 lower;
  Rgba8 upper;
};

// Texel (x, y) is the lower of entry `first + (y + 1) * pitch + (x + 1)`, for x and y from -1 up to
// the width and the height.
struct alignas(16) MipLevel {
  float width;
  float height;
  std::uint32_t first;
  std::uint32_t pitch;
};

// A level of detail has this many bits of fraction. A lookup leaves it in this plane of its result.
inline constexpr int lod_bits = 16;
inline constexpr int lod_plane = 2;

constexpr bool filters_linearly(MinFilter filter) {
  return filter == MinFilter::linear || filter == MinFilter::linear_mipmap_nearest ||
         filter == MinFilter::linear_mipmap_linear;
}

constexpr bool needs_level_of_detail(const Sampler& sampler) {
  return sampler.min_filter !=
         (sampler.mag_filter == MagFilter::linear ? MinFilter::linear : MinFilter::nearest);
}

struct TexelStore {
  explicit TexelStore(const Texture& texture);

  static const TexelStore& of(const Texture& texture) {
    return texture.memo().get<TexelStore>(texture);
  }

  Sampler sampler;
  bool is_cube_map;
  bool is_opaque;  // by its format
  int last_level;
  std::array<MipLevel, 16> levels{};  // of the first face
  std::uint32_t face_stride = 0;
  LargeVector<TexelPair> pairs;
};

}  // namespace rc::raster
