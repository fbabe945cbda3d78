#include "raster/simd/textures/depth_texels.h"

#include <algorithm>

RC_SIMD_BEGIN
namespace {

// In texels, both ends included.
struct Extent {
  int first, last;
};

Extent find_extent(const Plane& coordinates, int count, int size, float radius) {
  Float lowest = 2.0F, highest = -1.0F;
  for (int i = 0; i < count; i += lanes) {
    const Float s = clamp(load(coordinates, i), -1.0F, 2.0F);
    lowest = min(s, lowest);
    highest = max(s, highest);
  }
  const auto scale = static_cast<float>(size);
  radius = std::min(radius, 4 * scale);
  return {lowest_lane(round_to_int(lowest * scale - radius)) - 1,
          highest_lane(round_to_int(highest * scale + radius))};
}

}  // namespace

Reach find_reach(const TexturePlan& texture, const Coordinates& coordinates, int count,
                 float radius) {
  const DepthTexels& texels = texture.depth;
  const bool is_border_clear = texels.border_depth == texels.clear_depth;
  bool is_inside = true;
  std::array<Extent, 2> tiles{};
  for (const int axis : {0, 1}) {
    const int last = texture.size[axis] - 1;
    Extent extent = find_extent(coordinates[axis], count, last + 1, radius);
    if (extent.first < 0 || extent.last > last) {
      const Wrap mode = texture.sampler.wrap[axis];
      const bool has_border = mode == Wrap::clamp || mode == Wrap::clamp_to_border;
      if (has_border ? !is_border_clear : mode != Wrap::clamp_to_edge) return Reach::anything;
      if (mode == Wrap::clamp_to_border && (extent.last < 0 || extent.first > last)) {
        return Reach::clear;
      }
      is_inside = false;
      extent = {std::clamp(extent.first, 0, last), std::clamp(extent.last, 0, last)};
    }
    if (axis == 1) extent = {last - extent.last, last - extent.first};
    tiles[axis] = {extent.first / tile_side, extent.last / tile_side};
  }

  const std::int32_t first =
      texels.tile_flags[tiles[1].first * texels.tiles_across + tiles[0].first];
  for (int y = tiles[1].first; y <= tiles[1].last; ++y) {
    for (int x = tiles[0].first; x <= tiles[0].last; ++x) {
      if (texels.tile_flags[y * texels.tiles_across + x] != first) return Reach::anything;
    }
  }
  if (first == 0) return Reach::clear;
  return is_inside ? Reach::stored : Reach::anything;
}

RC_SIMD_END
