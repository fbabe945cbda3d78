#include "raster/simd/tiles/coverage.h"

#include <algorithm>

#include "raster/simd/tiles/scanning.h"

RC_SIMD_BEGIN
namespace {

// A Block in each lane, with its low 32 bits in w0 and its high ones in w1.
RC_INLINE Words blocks_at(Int setup, Int column, Int row, Int mask, Int sample_masks) {
  const Int first_pixel = row * (tile_blocks_across * block_pixels) + (column << 4);
  return {
      as<Float>(setup << Block::setup_bit | column << Block::column_bit | mask << Block::mask_bit),
      as<Float>(first_pixel << (Block::pixel_bit - 32) | sample_masks << (Block::samples_bit - 32) |
                row << (Block::row_bit - 32))};
}

// A quad in each lane.
struct CoveredQuads {
  Words blocks_and_masks;  // a Block, and then its SampleMasks
  Float centres;
};

template <int edges, int samples, bool has_centres>
void cover_first_quads(const Contours& contours, int first_setup, Queue& queue, FirstQuads& out) {
  const Int left = load<Int>(&contours.left) & ~1, right = load<Int>(&contours.right);
  const Int top = load<Int>(&contours.top) & ~1, bottom = load<Int>(&contours.bottom);
  out.complete = bits_of(max(right - left, bottom - top) < 4);
  if (out.complete == 0) return;

  using Values = EdgeValues<edges>;
  const Values a = Values::of(contours, [](const auto& e) RC_LAMBDA { return load<Int>(&e.a); });
  const Values b = Values::of(contours, [](const auto& e) RC_LAMBDA { return load<Int>(&e.b); });
  constexpr bool has_masks = samples > 1 || has_centres;
  const int first_masks = has_masks ? static_cast<int>(queue.sample_mask_count) : 0;
  if (has_masks) queue.sample_mask_count += 4 * lanes;

  const auto quad_at = [&](const Values& offset, Int x, Int y, int quad) RC_LAMBDA {
    const auto inside = [&](int s) RC_LAMBDA {
      const Values e = offset + Values::of(contours, [&](const auto& edge) RC_LAMBDA {
                         return load<Int>(&edge.c[s]);
                       });
      return ((e.signs() >> 31 & 1) | ((e + a).signs() >> 31 & 2) | ((e + b).signs() >> 31 & 4) |
              ((e + a + b).signs() >> 31 & 8)) ^
             15;
    };
    const auto in_place = [&](Int mask) RC_LAMBDA {
      mask = select((x > right) | (y > bottom), Int(0), mask);  // not past the tile
      mask = select((x & 2) == 0, mask, mask << 4);
      return select((y & 2) == 0, mask, mask << 8);
    };
    const Int low = in_place(samples > 1 ? inside(0) | inside(1) << block_pixels : inside(0));
    const Int high = samples > 1 ? in_place(inside(2) | inside(3) << block_pixels) : Int(0);
    Int any = samples > 1 ? (low | high) | (low | high) >> block_pixels : low;
    Int centres = 0;
    if (has_centres) {
      centres = samples > 1 ? in_place(inside(EdgeFunctions::centre)) : low;
      centres = centres & static_cast<int>(contours.centre_filter);
      any = any | centres;
    }
    const Int place = has_masks ? (lane_numbers() << 2) + (first_masks + quad) : Int(0);
    const Words block = blocks_at(lane_numbers() + first_setup, x >> 2, y >> 2, any, place);
    return CoveredQuads{{block.w0, block.w1, as<Float>(low), as<Float>(high)}, as<Float>(centres)};
  };
  Float centres[4];
  Values offset = a * left + b * top;
  for (int row = 0; row < 2; ++row, offset = offset + (b << 1)) {
    const auto [first, first_centres] = quad_at(offset, left, top + 2 * row, 2 * row);
    const auto [second, second_centres] =
        quad_at(offset + (a << 1), left + 2, top + 2 * row, 2 * row + 1);
    store_records({first.w0, first.w1, second.w0, second.w1},
                  [&](int lane) RC_LAMBDA { return &out.quads[lane][2 * row]; });
    if (!has_masks) continue;
    SampleMasks* masks = &queue.sample_masks[first_masks + 2 * row];
    store_records({first.w2, first.w3, second.w2, second.w3},
                  [&](int lane) RC_LAMBDA { return masks + 4 * lane; });
    centres[2 * row] = first_centres;
    centres[2 * row + 1] = second_centres;
  }
  if (!has_centres) return;
  store_records({centres[0], centres[1], centres[2], centres[3]},
                [&](int lane) RC_LAMBDA { return &queue.centre_masks[first_masks + 4 * lane]; });
}

template <int edges, int samples, bool has_centres>
Block* cover_blocks(const Contours& contours, int lane, int setup, Queue& queue, Block* out) {
  const unsigned centre_filter = contours.centre_filter;
  std::size_t place = queue.sample_mask_count;
  const auto append = [&](Block block, SampleMasks masks, unsigned centres) RC_LAMBDA {
    out = append_block<samples, has_centres>(block, masks, centres & centre_filter, queue, place,
                                             out);
  };
  constexpr SampleMasks whole = samples > 1 ? for_all_samples(0xFFFF) : 0xFFFF;
  if (covers_tile(contours, samples, lane)) {
    for (int row = 0; row < tile_blocks_across; ++row) {
      for (int column = 0; column < tile_blocks_across; ++column)
        append(Block(setup, column, row), whole, 0xFFFF);
    }
  } else {
    scan_blocks<edges, samples>(
        contours, lane, setup, [&](Block block, ivec2 /*cell*/, const auto& outside) RC_LAMBDA {
          SampleMasks masks = whole;
          unsigned centres = 0xFFFF;
          for (int i = 0; i < block_pixels; i += lanes) {
            for (int s = 0; s < samples; ++s)
              masks ^= SampleMasks{bits_of(outside(i, s))} << (s * block_pixels + i);
            if (samples > 1 && has_centres)
              centres ^= bits_of(outside(i, EdgeFunctions::centre)) << i;
          }
          append(block, masks, samples > 1 ? centres : masks);
        });
  }
  queue.sample_mask_count = place;
  return out;
}

template <int samples, bool has_centres>
Coverage coverage_of(int edges) {
  if (edges == 3) {
    return {cover_first_quads<3, samples, has_centres>, cover_blocks<3, samples, has_centres>};
  }
  return {cover_first_quads<4, samples, has_centres>, cover_blocks<4, samples, has_centres>};
}

}  // namespace

// A pixel's centre is the mean of its samples, and the primitive is convex, so the centres are
// inside too.
bool covers_tile(const Contours& contours, int samples, int lane) {
  const int corners = std::max(contours.left[lane], contours.top[lane]);
  if (corners >= block_side ||
      std::min(contours.right[lane], contours.bottom[lane]) < tile_side - block_side)
    return false;
  for (const EdgeFunctions& edge : std::span(contours.edges).first(contours.edge_count)) {
    const int steepest_fall = std::min(edge.a[lane], 0) + std::min(edge.b[lane], 0);
    for (int s = 0; s < samples; ++s) {
      if (edge.c[s][lane] + steepest_fall * (tile_side - 1) < 0) return false;
    }
  }
  return true;
}

Coverage coverage_for(int edges, const PassPlan& pass) {
  if (pass.has_centres) {
    return pass.samples == 1 ? coverage_of<1, true>(edges) : coverage_of<most_samples, true>(edges);
  }
  return pass.samples == 1 ? coverage_of<1, false>(edges) : coverage_of<most_samples, false>(edges);
}

RC_SIMD_END
