// Lists vectors of primitives by the tiles that they may touch.
#pragma once

#include <algorithm>
#include <bit>

#include "raster/clipping.h"
#include "raster/kernels.h"
#include "raster/simd/geometry/shapes.h"

RC_SIMD_BEGIN

// The first slots of each lane's vertices, as in Primitive.
using LaneVertices = std::array<LaneInts, 3>;

// Where a vector of primitives lies.
struct Placement {
  unsigned visible = 0;
  unsigned in_one_tile;
  LaneInts first_tile;
  LaneInts left, top, right, bottom;  // in tiles
};

class Binner {
 public:
  Binner(const BinningJob& binning, std::uint32_t instance)
      : job(binning),
        draw(binning.draw),
        state(*draw.state),
        slots(binning.geometry.slots.data()),
        first_slot(draw.first_slot +
                   instance * draw.primitives->vertex_count * state.slots_per_vertex()),
        first_primitive_(draw.first_primitive + instance * draw.primitives->count()),
        bins_(binning.bins.data()) {}

  RC_INLINE Vertex vertex(const LaneInts& first_slots) const {
    return load_vertex([&](int lane) RC_LAMBDA { return slots + first_slots[lane]; });
  }

  // Of the lanes in `wanted`, those whose box of subpixels holds a sample are visible.
  RC_INLINE void place(const Box& box, unsigned wanted, Placement& out) const {
    const Box pixels = pixels_in(grown(box, reach_of_samples(state)), draw.bounds);
    out.visible = wanted & ~bits_of(pixels.is_empty());
    if (state.is_multisampled && out.visible != 0) out.visible &= bits_of(holds_a_sample(box));
    if (out.visible == 0) return;
    const Box tiles{tile_of(pixels.left), tile_of(pixels.top), tile_of(pixels.right),
                    tile_of(pixels.bottom)};
    out.in_one_tile = bits_of((tiles.left == tiles.right) & (tiles.top == tiles.bottom));
    store(tiles.top * job.pass.tiles.x + tiles.left, out.first_tile.data());
    store(tiles.left, out.left.data());
    store(tiles.top, out.top.data());
    store(tiles.right, out.right.data());
    store(tiles.bottom, out.bottom.data());
  }

  // `number` is in the instance.
  RC_INLINE void add(const Placement& at, const LaneVertices& vertices, int lane,
                     std::uint32_t number, bool is_back) const {
    // As plain words, or its bit fields would be merged with the bin's old memory.
    const auto primitive = std::bit_cast<Primitive>(std::array{
        vertices[0][lane], vertices[1][lane], vertices[2][lane],
        static_cast<std::int32_t>(first_primitive_ + number) | (is_back ? INT32_MIN : 0)});
    if ((at.in_one_tile >> lane & 1) != 0) {
      bins_[at.first_tile[lane]].push_back(primitive);
    } else {
      add_to_tiles(primitive, {at.left[lane], at.top[lane]}, {at.right[lane], at.bottom[lane]});
    }
  }

  ClippedPrimitive clip(std::uint32_t number) const {
    return clip_primitive(assemble_primitive(draw, job.geometry, first_slot, number), draw);
  }

  const BinningJob& job;
  const DrawPlan& draw;
  const StatePlan& state;
  Slot* const slots;
  const std::uint32_t first_slot;  // of the instance

 private:
  RC_INLINE Mask holds_a_sample(const Box& box) const {
    const auto spans = [](Int first, Int last, int offset) RC_LAMBDA {
      offset *= subpixels >> sample_step_bits;
      return ((first - (offset + 1)) >> subpixel_bits) < ((last - offset) >> subpixel_bits);
    };
    Mask any = mask_of(0);
    if (job.pass.has_centres) any = spans(box.left, box.right, 0) & spans(box.top, box.bottom, 0);
    for (int s = 0; s < most_samples; ++s) {
      any = any | (spans(box.left, box.right, sample_x[s]) &
                   spans(box.top, box.bottom, job.pass.sample_y[s]));
    }
    return any;
  }

  void add_to_tiles(Primitive primitive, ivec2 first, ivec2 last) const;
  bool misses_tile(const Primitive& primitive, ivec2 tile) const;

  const std::uint32_t first_primitive_;
  std::vector<Primitive>* bins_;
};

// What the outcodes of a vector of primitives say.
struct Outcodes {
  unsigned inside;
  unsigned to_clip;

  RC_INLINE Outcodes(const Vertex& a, const Vertex& b, const Vertex& c, std::uint32_t count) {
    const Int code_a = as<Int>(a.inverse_w), code_b = as<Int>(b.inverse_w),
              code_c = as<Int>(c.inverse_w);
    const Mask leaves_view = (code_a | code_b | code_c) < 0;
    const Int shared = code_a & code_b & code_c;
    const Mask is_outside = (shared < 0) & ((shared & outcode_planes) > 0);
    const unsigned present = (1U << std::min<std::uint32_t>(count, lanes)) - 1;
    inside = present & ~bits_of(leaves_view);
    to_clip = present & bits_of(leaves_view & !is_outside);
  }
};

void bin_triangles(const Binner& binner, Range triangles);
void bin_lines(const Binner& binner, Range lines);
void bin_points(const Binner& binner, Range points);

// A convex polygon under PolygonMode.
struct Outline {
  std::span<const std::uint32_t> vertices;  // their first slots
  std::array<std::uint32_t, 3> triangle;    // three of them, which give its slope
  unsigned edges;                           // a bit for each that starts one
  std::uint32_t provoking;
  std::uint32_t number;
  bool is_back;
};

void bin_outline(const Binner& binner, const Outline& outline);

RC_SIMD_END
