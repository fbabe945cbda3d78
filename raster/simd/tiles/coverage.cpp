#include "raster/simd/tiles/coverage.h"

#include <algorithm>

RC_SIMD_BEGIN
namespace {

constexpr int vectors_per_block = block_pixels / lanes;

alignas(64) constexpr auto x_in_block = pixel_coordinates<std::int32_t>(0)[0];
alignas(64) constexpr auto y_in_block = pixel_coordinates<std::int32_t>(1)[0];

// The edge functions, in each lane. A triangle's fourth is never read, and is compiled away.
template <int edges>
struct EdgeValues {
  Int e0, e1, e2, e3;

  // value(edge) gives each.
  template <class Value>
  RC_INLINE static EdgeValues of(const Contours& contours, const Value& value) {
    const auto& e = contours.edges;
    return {value(e[0]), value(e[1]), value(e[2]), edges == 4 ? Int(value(e[3])) : Int(0)};
  }

  RC_INLINE Int signs() const {  // negative outside
    return edges == 4 ? e0 | e1 | e2 | e3 : e0 | e1 | e2;
  }
  RC_INLINE EdgeValues operator+(const EdgeValues& q) const {
    return {e0 + q.e0, e1 + q.e1, e2 + q.e2, e3 + q.e3};
  }
  RC_INLINE EdgeValues operator*(Int n) const { return {e0 * n, e1 * n, e2 * n, e3 * n}; }
  RC_INLINE EdgeValues operator<<(int n) const { return {e0 << n, e1 << n, e2 << n, e3 << n}; }
};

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

// Whether every sample of the tile is inside. A pixel's centre is the mean of its samples, and the
// primitive is convex, so the centres are inside too.
bool covers_tile(const Contours& contours, int samples, int lane) {
  for (const EdgeFunctions& edge : std::span(contours.edges).first(contours.edge_count)) {
    const int steepest_fall = std::min(edge.a[lane], 0) + std::min(edge.b[lane], 0);
    for (int s = 0; s < samples; ++s) {
      if (edge.c[s][lane] + steepest_fall * (tile_side - 1) < 0) return false;
    }
  }
  return true;
}

template <int samples, bool has_centres>
RC_INLINE Block* append_block(Block block, SampleMasks masks, unsigned centres, Queue& queue,
                              std::size_t& place, Block* out) {
  if (samples == 1 && !has_centres) return append_if_covered(block.with_mask(masks), out);
  queue.sample_masks[place] = masks;
  unsigned any = samples > 1 ? mask_of_any_sample(masks) : masks;
  if (has_centres) any |= queue.centre_masks[place] = centres;
  out = append_if_covered(block.with_mask(any).with_sample_masks(place), out);
  place += any != 0 ? 1 : 0;
  return out;
}

template <int edges, int samples, bool has_centres>
Block* cover_blocks(const Contours& contours, int lane, int setup, Queue& queue, Block* out) {
  const int left = contours.left[lane] >> 2, right = contours.right[lane] >> 2;
  const int top = contours.top[lane] >> 2, bottom = contours.bottom[lane] >> 2;
  const unsigned centre_filter = contours.centre_filter;
  std::size_t place = queue.sample_mask_count;
  if (right - left == tile_blocks_across - 1 && covers_tile(contours, samples, lane)) {
    constexpr SampleMasks whole = samples > 1 ? for_all_samples(0xFFFF) : 0xFFFF;
    for (int row = top; row <= bottom; ++row) {
      for (int column = 0; column < tile_blocks_across; ++column) {
        out = append_block<samples, has_centres>(Block(setup, column, row), whole, centre_filter,
                                                 queue, place, out);
      }
    }
    queue.sample_mask_count = place;
    return out;
  }

  using Values = EdgeValues<edges>;
  const Values a = Values::of(contours, [&](const auto& e) RC_LAMBDA { return e.a[lane]; });
  const Values b = Values::of(contours, [&](const auto& e) RC_LAMBDA { return e.b[lane]; });
  const Values c = Values::of(contours, [&](const auto& e) RC_LAMBDA { return e.c[0][lane]; });
  const auto from_first_to = [&](int s) RC_LAMBDA {
    return Values::of(contours,
                      [&](const auto& e) RC_LAMBDA { return e.c[s][lane] - e.c[0][lane]; });
  };
  Values to_sample[samples];
  for (int s = 0; s < samples; ++s) to_sample[s] = from_first_to(s);
  const Values to_centre = from_first_to(samples > 1 && has_centres ? EdgeFunctions::centre : 0);
  const Values next_column = a << 2, next_row = b << 2;
  Values row_start[vectors_per_block];
  for (int v = 0; v < vectors_per_block; ++v) {
    row_start[v] = c + a * (load<Int>(&x_in_block[v * lanes]) + left * block_side) +
                   b * (load<Int>(&y_in_block[v * lanes]) + top * block_side);
  }
  for (int row = top; row <= bottom; ++row) {
    Values values[vectors_per_block];
    for (int v = 0; v < vectors_per_block; ++v) {
      values[v] = row_start[v];
      row_start[v] = row_start[v] + next_row;
    }
    Block block(setup, left, row);
    for (int column = left; column <= right; ++column, block = block.to_the_right()) {
      SampleMasks masks = 0;
      unsigned centres = 0;
      for (int v = 0; v < vectors_per_block; ++v) {
        for (int s = 0; s < samples; ++s) {
          const Values at_sample = s == 0 ? values[v] : values[v] + to_sample[s];
          masks |= SampleMasks{bits_of(at_sample.signs() > -1)} << (s * block_pixels + v * lanes);
        }
        if (has_centres) centres |= bits_of((values[v] + to_centre).signs() > -1) << v * lanes;
        values[v] = values[v] + next_column;
      }
      out = append_block<samples, has_centres>(
          block, masks, (samples > 1 ? centres : masks) & centre_filter, queue, place, out);
    }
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

Coverage coverage_for(int edges, const PassPlan& pass) {
  if (pass.has_centres) {
    return pass.samples == 1 ? coverage_of<1, true>(edges) : coverage_of<most_samples, true>(edges);
  }
  return pass.samples == 1 ? coverage_of<1, false>(edges) : coverage_of<most_samples, false>(edges);
}

RC_SIMD_END
