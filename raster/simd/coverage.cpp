#include "raster/simd/coverage.h"

#include <algorithm>

RC_SIMD_BEGIN
namespace {

constexpr int vectors_per_block = block_pixels / lanes;

bool covers_tile(const Outlines& outlines, int lane) {
  return std::ranges::all_of(outlines.edges, [&](const EdgeFunctions& edge) {
    const int steepest_fall = std::min(edge.a[lane], 0) + std::min(edge.b[lane], 0);
    return edge.c[lane] + steepest_fall * (tile_side - 1) >= 0;
  });
}

// The three edge functions, in each lane.
struct EdgeValues {
  Int e0, e1, e2;
  RC_INLINE Int signs() const { return e0 | e1 | e2; }  // negative outside
};

RC_INLINE EdgeValues operator+(const EdgeValues& p, const EdgeValues& q) {
  return {p.e0 + q.e0, p.e1 + q.e1, p.e2 + q.e2};
}
RC_INLINE EdgeValues operator*(const EdgeValues& p, Int n) {
  return {p.e0 * n, p.e1 * n, p.e2 * n};
}
RC_INLINE EdgeValues operator<<(const EdgeValues& p, int n) {
  return {p.e0 << n, p.e1 << n, p.e2 << n};
}

// One coefficient, of every triangle or of one.
RC_INLINE EdgeValues coefficients(const Outlines& o, LaneInts EdgeFunctions::*which) {
  return {load<Int>(&(o.edges[0].*which)), load<Int>(&(o.edges[1].*which)),
          load<Int>(&(o.edges[2].*which))};
}
RC_INLINE EdgeValues coefficients(const Outlines& o, LaneInts EdgeFunctions::*which, int lane) {
  return {(o.edges[0].*which)[lane], (o.edges[1].*which)[lane], (o.edges[2].*which)[lane]};
}

alignas(64) constexpr auto x_in_block = pixel_coordinates<std::int32_t>(0)[0];
alignas(64) constexpr auto y_in_block = pixel_coordinates<std::int32_t>(1)[0];

}  // namespace

void cover_first_quads(const Outlines& outlines, int first_setup, FirstQuads& out) {
  const Int left = load<Int>(&outlines.left) & ~1, right = load<Int>(&outlines.right);
  const Int top = load<Int>(&outlines.top) & ~1, bottom = load<Int>(&outlines.bottom);
  out.complete = bits_of(max(right - left, bottom - top) < 4);
  if (out.complete == 0) return;

  const EdgeValues a = coefficients(outlines, &EdgeFunctions::a);
  const EdgeValues b = coefficients(outlines, &EdgeFunctions::b);
  const EdgeValues corner = coefficients(outlines, &EdgeFunctions::c) + a * left + b * top;
  const Int setup = lane_numbers() + first_setup;
  // As the two words of a Block.
  const auto quad_at = [&](const EdgeValues& e, Int x, Int y) RC_LAMBDA {
    const Int outside = (e.signs() >> 31 & 1) | ((e + a).signs() >> 31 & 2) |
                        ((e + b).signs() >> 31 & 4) | ((e + a + b).signs() >> 31 & 8);
    Int mask =
        select((x > right) | (y > bottom), Int(0), (outside ^ 15) << 16);  // not past the tile
    mask = select((x & 2) == 0, mask, mask << 4);
    mask = select((y & 2) == 0, mask, mask << 8);
    const Int column = x >> 2, row = y >> 2;
    const Int first_pixel = row * (tile_blocks_across * block_pixels) + (column << 4);
    return Words{as<Float>(setup | mask), as<Float>(first_pixel | column << 16 | row << 24)};
  };
  const auto store_row = [&](const EdgeValues& e, int row) RC_LAMBDA {
    const auto first = quad_at(e, left, top + 2 * row);
    const auto second = quad_at(e + (a << 1), left + 2, top + 2 * row);
    store_records({first.w0, first.w1, second.w0, second.w1},
                  [&](int lane) RC_LAMBDA { return &out.quads[lane][2 * row]; });
  };
  store_row(corner, 0);
  store_row(corner + (b << 1), 1);
}

Block* cover_blocks(const Outlines& outlines, int lane, int setup, Block* out) {
  const int left = outlines.left[lane] >> 2, right = outlines.right[lane] >> 2;
  const int top = outlines.top[lane] >> 2, bottom = outlines.bottom[lane] >> 2;
  if (right - left == tile_blocks_across - 1 && covers_tile(outlines, lane)) {
    for (int row = top; row <= bottom; ++row) {
      for (int column = 0; column < tile_blocks_across; ++column) {
        *out++ = Block(setup, column, row).with_mask(0xFFFF);
      }
    }
    return out;
  }

  const EdgeValues a = coefficients(outlines, &EdgeFunctions::a, lane);
  const EdgeValues b = coefficients(outlines, &EdgeFunctions::b, lane);
  const EdgeValues c = coefficients(outlines, &EdgeFunctions::c, lane);
  const EdgeValues next_column = a << 2, next_row = b << 2;
  EdgeValues row_start[vectors_per_block];
  for (int v = 0; v < vectors_per_block; ++v) {
    row_start[v] = c + a * (load<Int>(&x_in_block[v * lanes]) + left * block_side) +
                   b * (load<Int>(&y_in_block[v * lanes]) + top * block_side);
  }
  for (int row = top; row <= bottom; ++row) {
    EdgeValues values[vectors_per_block];
    for (int v = 0; v < vectors_per_block; ++v) {
      values[v] = row_start[v];
      row_start[v] = row_start[v] + next_row;
    }
    Block block(setup, left, row);
    for (int column = left; column <= right; ++column, block = block.to_the_right()) {
      unsigned mask = 0;
      for (int v = 0; v < vectors_per_block; ++v) {
        mask |= bits_of(values[v].signs() > -1) << v * lanes;
        values[v] = values[v] + next_column;
      }
      out = append_if_covered(block.with_mask(mask), out);
    }
  }
  return out;
}

RC_SIMD_END
