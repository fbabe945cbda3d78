// Vectors of triangles, lines and points, as both binning and setup see them.
#pragma once

#include <algorithm>
#include <cmath>

#include "raster/geometry.h"
#include "raster/plan/state_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// A WindowPosition in each lane.
struct Vertex {
  Int x, y;
  Float depth, inverse_w;
};

template <class Address>
RC_INLINE Vertex load_vertex(const Address& address) {
  const Words words = load_records(address);
  return {as<Int>(words.w0), as<Int>(words.w1), words.w2, words.w3};
}

// Inclusive.
struct Box {
  Int left, top, right, bottom;
  RC_INLINE Mask is_empty() const { return (left > right) | (top > bottom); }
};

RC_INLINE Box box_around(const Vertex& a, const Vertex& b, const Vertex& c) {
  return {min(min(a.x, b.x), c.x), min(min(a.y, b.y), c.y), max(max(a.x, b.x), c.x),
          max(max(a.y, b.y), c.y)};
}
RC_INLINE Box grown(const Box& box, Int reach) {
  return {box.left - reach, box.top - reach, box.right + reach, box.bottom + reach};
}

// The pixels of `bounds` whose centres lie in a box of subpixels.
RC_INLINE Box pixels_in(const Box& box, const PixelBox& bounds) {
  return {max((box.left + (subpixels - 1)) >> subpixel_bits, bounds.first.x),
          max((box.top + (subpixels - 1)) >> subpixel_bits, bounds.first.y),
          min(box.right >> subpixel_bits, bounds.last.x),
          min(box.bottom >> subpixel_bits, bounds.last.y)};
}

// How far from its centre a pixel can be covered.
inline int reach_of_samples(const StatePlan& state) {
  return state.is_multisampled ? sample_reach : 0;
}

// x1 * y2 - y1 * x2 in square subpixels, which is positive if clockwise as seen. Its sign is exact:
// where the floats' estimate is below 2^30 and may have cancelled, the true value fits 32 bits, and
// wrapping integer arithmetic gives it.
RC_INLINE Float twice_area(const Vertex& a, const Vertex& b, const Vertex& c) {
  const Int x1 = b.x - a.x, y1 = b.y - a.y, x2 = c.x - a.x, y2 = c.y - a.y;
  const Float estimate = to_float(x1) * to_float(y2) - to_float(y1) * to_float(x2);
  return select(abs(estimate) < 0x1p30F, to_float(x1 * y2 - y1 * x2), estimate);
}

// The change per pixel of a linear function.
struct Slope {
  Float x, y;
};

RC_INLINE Slope operator*(const Slope& s, Float factor) { return {s.x * factor, s.y * factor}; }
RC_INLINE Slope operator+(const Slope& s, const Slope& t) { return {s.x + t.x, s.y + t.y}; }

// The weights of vertices 1 and 2 on the screen, which depth follows as they are.
struct ScreenWeights {
  Slope second, third;

  RC_INLINE static ScreenWeights of(const Vertex& a, const Vertex& b, const Vertex& c, Float area) {
    const Float per_pixel = float{subpixels} / area;
    return {Slope{to_float(c.y - a.y), to_float(a.x - c.x)} * per_pixel,
            Slope{to_float(a.y - b.y), to_float(b.x - a.x)} * per_pixel};
  }
  RC_INLINE Slope of_depth(const Vertex& a, const Vertex& b, const Vertex& c) const {
    return second * (b.depth - a.depth) + third * (c.depth - a.depth);
  }
};

// Section 3.5.5.
RC_INLINE Float polygon_offset(const PolygonOffset& offset, const Slope& depth, Float deepest,
                               bool is_float) {
  // Two steps: floats near max_depth are whole numbers.
  const Float resolvable =
      is_float ? as<Float>(as<Int>(deepest) & 0x7F80'0000) * 0x1p-22F : Float(2.0F);
  return max(abs(depth.x), abs(depth.y)) * offset.factor + resolvable * offset.units;
}

// Lines.

// Otherwise a line is as sections 3.4.1 and 3.4.2 say, with ends along an axis.
inline bool has_rectangular_lines(const StatePlan& state) {
  return state.is_multisampled || state.lines.smooth;
}

// In subpixels. A smooth line's includes its fringe.
inline int half_line_width(const StatePlan& state) {
  const float width = state.lines.width;
  const auto rounded = [](float value) { return static_cast<int>(std::floor(value + 0.5F)); };
  if (!has_rectangular_lines(state)) return std::max(rounded(width), 1) * subpixels / 2;
  return rounded((width + (state.lines.smooth ? 1 : 0)) * (subpixels / 2.0F));
}

// How far from its segment a line can cover a sample. Its ends may be half a pixel further on.
inline int reach_of_lines(const StatePlan& state) {
  return half_line_width(state) + subpixels / 2 + 2;
}

RC_INLINE Box box_of_line(const StatePlan& state, const Vertex& a, const Vertex& b) {
  const Int across = reach_of_lines(state);
  const Int along = has_rectangular_lines(state) ? across : Int(subpixels / 2);
  const Mask is_y_major = abs(b.x - a.x) < abs(b.y - a.y);
  const Int x = select(is_y_major, across, along), y = select(is_y_major, along, across);
  const Box box = box_around(a, b, b);
  return {box.left - x, box.top - y, box.right + x, box.bottom + y};
}

// The diamond-exit rule. Along its major axis, a line crosses one diamond in each column. It covers
// those from the first that it has yet to leave at its start, up to the same at its end.
struct DiamondSpan {
  Mask is_x_major;
  Int direction;  // along the major axis: 1 or -1
  Int first, end;

  RC_INLINE DiamondSpan(const Vertex& a, const Vertex& b) {
    const Int dx = b.x - a.x, dy = b.y - a.y;
    is_x_major = !(abs(dx) < abs(dy));
    direction = select(select(is_x_major, dx, dy) < 0, Int(-1), 1);
    first = next_column(a);
    end = next_column(b);
  }

  // Tighter than box_of_line(), so that more short lines fit their first quads.
  RC_INLINE Box box(const Vertex& a, const Vertex& b, int half_width) const {
    const auto major = [&](Int x, Int y) RC_LAMBDA { return select(is_x_major, x, y); };
    const Int from = first << subpixel_bits, to = (end - direction) << subpixel_bits;
    const Float slope =
        to_float(major(b.y - a.y, b.x - a.x)) / to_float(major(b.x - a.x, b.y - a.y));
    const auto beside = [&](Int along) RC_LAMBDA {
      return major(a.y, a.x) + round_to_int(slope * to_float(along - major(a.x, a.y)));
    };
    const Int reach = half_width + 8;  // for the rounding of a long line
    const Int low = min(beside(from), beside(to)) - reach,
              high = max(beside(from), beside(to)) + reach;
    return {major(min(from, to), low), major(low, min(from, to)), major(max(from, to), high),
            major(high, max(from, to))};
  }

 private:
  RC_INLINE Int next_column(const Vertex& v) const {
    // In quarter subpixels, where the specification's nudge of (-e, -e^2) leaves no ties.
    constexpr int bits = subpixel_bits + 2;
    constexpr int half = 1 << (bits - 1);
    const Int x = (v.x << 2) - 2, y = (v.y << 2) + 1;
    const Int major = select(is_x_major, x, y);
    const Int minor = select(is_x_major, y, x);
    const Int column = (major + half) >> bits;
    const Int past_centre = (major - (column << bits)) * direction;
    const Int aside = abs(((minor + half) & (2 * half - 1)) - half);
    return column + select((past_centre > 0) & (past_centre + aside > half), direction, 0);
  }
};

// Points. Those that are plain lie on whole pixels (section 3.3.1).
struct PointSquare {
  Int x, y, half_side;

  RC_INLINE PointSquare(const StatePlan& state, const Vertex& v, Float size) : x(v.x), y(v.y) {
    size = clamp(size, state.points.min_size, state.points.max_size);
    if (state.points.smooth || state.points.sprite || state.is_multisampled) {
      half_side =
          round_to_int((state.points.smooth ? size + 1.0F : max(size, 1.0F)) * (subpixels / 2.0F));
      return;
    }
    half_side = max(round_to_int(floor(size + 0.5F)), 1) << (subpixel_bits - 1);
    // The centre goes to a pixel's centre or corner. Ties go right and up.
    x = ((x - half_side + subpixels) & -subpixels) + half_side - subpixels / 2;
    y = ((y - half_side + (subpixels - 1)) & -subpixels) + half_side - subpixels / 2;
  }

  RC_INLINE Box box() const { return grown({x, y, x, y}, half_side); }
};

// `first_slot(lane)` is where each lane's vertex is.
template <class Address>
RC_INLINE Float point_sizes(const StatePlan& state, const Address& first_slot) {
  if (state.point_size_slot == 0) return state.points.size;
  return load_records([&](int lane) RC_LAMBDA { return first_slot(lane) + state.point_size_slot; })
      .w0;
}

RC_SIMD_END
