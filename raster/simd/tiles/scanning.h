// Walks the blocks of one primitive with its edge functions.
#pragma once

#include <array>
#include <bit>

#include "raster/simd/tiles/setup.h"

RC_SIMD_BEGIN

alignas(64) inline constexpr auto x_in_block = pixel_coordinates<std::int32_t>(0)[0];
alignas(64) inline constexpr auto y_in_block = pixel_coordinates<std::int32_t>(1)[0];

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
  RC_INLINE EdgeValues at_least(const EdgeValues& q) const {
    return {max(e0, q.e0), max(e1, q.e1), max(e2, q.e2), max(e3, q.e3)};
  }
  RC_INLINE EdgeValues operator*(Int n) const { return {e0 * n, e1 * n, e2 * n, e3 * n}; }
  RC_INLINE EdgeValues operator<<(int n) const { return {e0 << n, e1 << n, e2 << n, e3 << n}; }
};

// Calls visit(block, its column and row, outside) for each block that may have fragments.
// outside(i, s) tells it for sample s, or the centres, of the vector from the block's pixel i on.
template <int edges, int samples, class Visit>
RC_INLINE void scan_blocks(const Contours& contours, int lane, int setup, const Visit& visit) {
  using Values = EdgeValues<edges>;
  const int left = contours.left[lane] >> 2, width = (contours.right[lane] >> 2) - left + 1;
  const int top = contours.top[lane] >> 2, bottom = contours.bottom[lane] >> 2;
  const Values a = Values::of(contours, [&](const auto& e) RC_LAMBDA { return e.a[lane]; });
  const Values b = Values::of(contours, [&](const auto& e) RC_LAMBDA { return e.b[lane]; });
  const Values c = Values::of(contours, [&](const auto& e) RC_LAMBDA { return e.c[0][lane]; });
  Values to_sample[most_samples + 1];
  for (int s = 1; samples > 1 && s <= most_samples; ++s) {
    to_sample[s] =
        Values::of(contours, [&](const auto& e) RC_LAMBDA { return e.c[s][lane] - e.c[0][lane]; });
  }
  const Values next_column = a << 2, next_row = b << 2;

  // Half of a wide box is empty. So each row gets a bit for the blocks whose best corner is inside.
  const bool is_wide = width > 5;
  std::array<unsigned, tile_blocks_across> touched;
  if (is_wide) {
    const Values zero{0, 0, 0, 0};
    Values best = zero;
    for (int s = 1; s < samples; ++s) best = best.at_least(to_sample[s]);
    best = best + c + (a.at_least(zero) + b.at_least(zero)) * (block_side - 1) + next_row * top;
    touched.fill(0);
    for (int first = 0; first < width; first += lanes) {
      Values at = best + next_column * (lane_numbers() + (left + first));
      for (int row = top; row <= bottom; ++row, at = at + next_row)
        touched[row] |= (bits_of(to_mask(at.signs() >> 31)) ^ ((1 << lanes) - 1)) << first;
    }
  }

  constexpr int vectors = block_pixels / lanes;
  Values row_start[vectors];
  for (int v = 0; v < vectors; ++v) {
    row_start[v] = c + a * (load<Int>(&x_in_block[v * lanes]) + left * block_side) +
                   b * (load<Int>(&y_in_block[v * lanes]) + top * block_side);
  }
  for (int row = top; row <= bottom; ++row) {
    const int first = is_wide ? std::countr_zero(touched[row]) : 0;
    const int end = is_wide ? std::min(width, 32 - std::countl_zero(touched[row])) : width;
    Values values[vectors];
    for (int v = 0; v < vectors; ++v) {
      values[v] = is_wide ? row_start[v] + next_column * first : row_start[v];
      row_start[v] = row_start[v] + next_row;
    }
    Block block(setup, left + first, row);
    for (int column = left + first; column < left + end; ++column, block = block.to_the_right()) {
      visit(block, ivec2(column, row), [&](int i, int s) RC_LAMBDA {
        return to_mask((s == 0 ? values[i / lanes] : values[i / lanes] + to_sample[s]).signs() >>
                       31);
      });
      for (Values& value : values) value = value + next_column;
    }
  }
}

// `place` is where its sample masks go, and moves on.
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

RC_SIMD_END
