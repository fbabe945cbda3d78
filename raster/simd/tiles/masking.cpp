#include "raster/simd/tiles/tiles.h"

#include <bit>
#include <cmath>

RC_SIMD_BEGIN
namespace {

// The mask of the pixels (x, y) of a block for which keeps(x, y) holds.
template <class Keeps>
constexpr unsigned mask_where(const Keeps& keeps) {
  unsigned mask = 0;
  for (int y = 0; y < block_side; ++y) {
    for (int x = 0; x < block_side; ++x) {
      if (keeps(x, y)) mask |= 1U << (column_offset(x) + row_offset(y));
    }
  }
  return mask;
}

// The pixels of a block from column or row n on.
constexpr auto pixels_from = [] {
  std::array<std::array<unsigned, block_side + 1>, 2> masks{};
  for (int n = 0; n <= block_side; ++n) {
    masks[0][n] = mask_where([n](int x, int /*y*/) { return x >= n; });
    masks[1][n] = mask_where([n](int /*x*/, int y) { return y >= n; });
  }
  return masks;
}();

unsigned mask_of_bounds(const PixelBox& bounds, ivec2 corner) {
  const ivec2 first = glm::clamp(bounds.first - corner, 0, block_side);
  const ivec2 end = glm::clamp(bounds.last + 1 - corner, 0, block_side);
  return pixels_from[0][first.x] & pixels_from[1][first.y] &
         ~(pixels_from[0][end.x] | pixels_from[1][end.y]);
}

unsigned mask_of_stipple(const PolygonStipple& stipple, ivec2 corner, int pass_height) {
  return mask_where([&](int x, int y) {
    return (stipple[(pass_height - 1 - corner.y - y) & 31] >> ((corner.x + x) & 31) & 1) != 0;
  });
}

unsigned mask_of_stipple(const LineStipple& stipple, const Slot& third, ivec2 corner) {
  const auto counter = std::bit_cast<StippleCounter>(third);
  return mask_where([&](int x, int y) {
    const vec2 pixel = corner + ivec2(x, y);
    const float count = counter.start + (pixel.x * counter.per_x + pixel.y * counter.per_y);
    return (stipple.pattern >> (static_cast<int>(std::max(count, 0.0F)) / stipple.factor & 15) &
            1) != 0;
  });
}

}  // namespace

bool needs_masking(const TileJob& job, const DrawPlan& draw, PolygonMode shape) {
  const StatePlan& state = *draw.state;
  const ivec2 last = job.origin() + tile_side - 1;
  const bool is_cut = glm::max(draw.bounds.first, job.origin()) != job.origin() ||
                      glm::min(draw.bounds.last, last) != last;
  return (draw.is_trimmed && is_cut) || state.sample_mask != 0xF ||
         (shape == PolygonMode::fill && state.polygons.stipple) ||
         (shape == PolygonMode::line && state.lines.stipple);
}

Block* mask_blocks(const TileJob& job, const DrawPlan& draw, PolygonMode shape,
                   std::span<Block> blocks, Queue& queue) {
  const StatePlan& state = *draw.state;
  SampleMasks kept_samples = 0;
  for (int s = 0; s < most_samples; ++s) {
    if ((state.sample_mask >> s & 1) != 0) kept_samples |= SampleMasks{0xFFFF} << s * block_pixels;
  }
  Block* out = blocks.data();
  for (const Block block : blocks) {
    const ivec2 corner = job.origin() + ivec2(block.column(), block.row()) * block_side;
    unsigned mask = block.mask() & mask_of_bounds(draw.bounds, corner);
    if (shape == PolygonMode::fill && state.polygons.stipple) {
      mask &= mask_of_stipple(*state.polygons.stipple, corner, job.pass.size.y);
    }
    if (shape == PolygonMode::line && state.lines.stipple) {
      const Slot& third = job.geometry.slots[queue.setups[block.setup()].primitive.vertices[2]];
      mask &= mask_of_stipple(*state.lines.stipple, third, corner);
    }
    if (job.pass.samples > 1) queue.sample_masks[block.sample_masks()] &= kept_samples;
    out = append_if_covered(block.with_mask(mask), out);
  }
  return out;
}

RC_SIMD_END
