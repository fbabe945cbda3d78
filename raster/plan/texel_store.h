// Texels laid out so that one 16-byte load fetches a whole 2x2 footprint.
//
// Each entry pairs a texel with the one in the next row, which doubles the memory. A level also has
// a rim of the texels that its wrap modes put there, so that no footprint straddles an edge.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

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

// Slice z of a 3D texture's level is `(z + 1) * stride` entries further on, likewise.
struct alignas(16) Slices {
  float count;
  std::uint32_t stride;
};

struct Rim {
  std::array<Wrap, 2> wrap{};
  std::optional<Wrap> wrap_slices;  // of a 3D texture
  Rgba8 border{0};
  bool is_seamless = false;  // a cube's face has those of its neighbours
  bool operator==(const Rim&) const = default;
};

struct TexelStore {
  TexelStore(const Texels& texels, const Rim& its_rim);

  // Follows a change to an area of one image.
  void update(const Texels& texels, int level, int layer, const Rect& area);

  Rim rim;

  std::array<MipLevel, 16> levels{};  // of the first face
  std::array<Slices, 16> slices{};
  std::uint32_t face_stride = 0;
  LargeVector<TexelPair> pairs;

 private:
  void lay_out(const Texels& texels, int level, int layer, const Rect& area, bool has_rim);
  void join(const Texels& texels, int level);
};

}  // namespace rc::raster
