// The binning pass: drops what can't be seen, clips what must be, and lists the rest by tile.
#include <algorithm>
#include <bit>

#include "raster/clipping.h"
#include "raster/simd/passes.h"
#include "raster/simd/triangles.h"

RC_SIMD_BEGIN
namespace {

// Of a vector of triangles.
struct Verdicts {
  unsigned visible;
  unsigned to_clip;
  unsigned back;
  unsigned in_one_tile;
  LaneInts first_tile;
  LaneInts left, top, right, bottom;  // in tiles
  std::array<LaneInts, 3> vertices;
};

RC_INLINE Int to_tiles(Int pixels) {  // exact for any coordinate in a picture
  return (pixels * ((1 << 22) / tile_side + 1)) >> 22;
}

class Binner {
 public:
  Binner(Geometry& geometry, const DrawPlan& plan, Bins& bins)
      : geometry_(geometry), plan_(plan), slots_(geometry.slots.data()), bins_(bins.data()) {}

  void bin_range(Range range) {
    const std::uint32_t* indices = plan_.draw->mesh->indices.data();
    const int stride = plan_.slots_per_vertex();
    for (std::uint32_t first = range.begin; first < range.end; first += lanes) {
      prefetch(indices, std::ptrdiff_t{3} * (first + batch_size), 3 * lanes);
      Verdicts v;
      judge(indices + std::size_t{3} * first, range.end - first, plan_.first_slot, stride, v);
      for (unsigned rest = v.visible | v.to_clip; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        if ((v.to_clip >> lane & 1) != 0) [[unlikely]] {
          bin_clipped(first + lane);
        } else {
          add(v, lane, first + lane);
        }
      }
    }
  }

 private:
  // A corner's first slot is `base + stride * index`.
  void judge(const std::uint32_t* indices, std::uint32_t count, int base, int stride,
             Verdicts& v) const {
    std::array<std::uint32_t, 3 * lanes> padded;
    if (count < lanes) {
      padded.fill(indices[0]);  // triangles with no area
      std::copy_n(indices, 3 * count, padded.begin());
      indices = padded.data();
    }
    Float columns[4];
    load_components<3>(reinterpret_cast<const float*>(indices), columns);
    const auto corner = [&](int k) RC_LAMBDA {
      store(as<Int>(columns[k]) * stride + base, v.vertices[k].data());
      return load_corner([&](int lane) RC_LAMBDA { return slots_ + v.vertices[k][lane]; });
    };
    const Corner a = corner(0), b = corner(1), c = corner(2);
    const Int code_a = as<Int>(a.inverse_w), code_b = as<Int>(b.inverse_w),
              code_c = as<Int>(c.inverse_w);
    const Mask leaves_view = (code_a | code_b | code_c) < 0;
    const Int shared = code_a & code_b & code_c;
    const Mask is_outside = (shared < 0) & ((shared & outcode_planes) > 0);

    const Draw& draw = *plan_.draw;
    const Float area = twice_area(a, b, c);
    const unsigned clockwise = bits_of(area > 0.0F);
    const unsigned counter_clockwise = bits_of(area < 0.0F);
    const unsigned front = draw.front_face == FrontFace::cw ? clockwise : counter_clockwise;
    v.back = front ^ clockwise ^ counter_clockwise;
    const unsigned kept =
        (draw.cull != Cull::front ? front : 0) | (draw.cull != Cull::back ? v.back : 0);

    const Box box = pixel_box(a, b, c, ivec2(0), geometry_.size - 1);
    v.visible = kept & ~bits_of(leaves_view | (box.left > box.right) | (box.top > box.bottom));
    v.to_clip =
        bits_of(leaves_view & !is_outside) & ((1U << std::min<std::uint32_t>(count, lanes)) - 1);
    if (v.visible == 0) return;
    const Box tiles{to_tiles(box.left), to_tiles(box.top), to_tiles(box.right),
                    to_tiles(box.bottom)};
    v.in_one_tile = bits_of((tiles.left == tiles.right) & (tiles.top == tiles.bottom));
    store(tiles.top * geometry_.tiles.x + tiles.left, v.first_tile.data());
    store(tiles.left, v.left.data());
    store(tiles.top, v.top.data());
    store(tiles.right, v.right.data());
    store(tiles.bottom, v.bottom.data());
  }

  RC_INLINE void add(const Verdicts& v, int lane, std::uint32_t number) const {
    const Triangle triangle{{static_cast<std::uint32_t>(v.vertices[0][lane]),
                             static_cast<std::uint32_t>(v.vertices[1][lane]),
                             static_cast<std::uint32_t>(v.vertices[2][lane])},
                            plan_.first_triangle + number,
                            v.back >> lane & 1};
    if ((v.in_one_tile >> lane & 1) != 0) {
      bins_[v.first_tile[lane]].push_back(triangle);
    } else {
      add_to_tiles(triangle, {v.left[lane], v.top[lane]}, {v.right[lane], v.bottom[lane]});
    }
  }

  void add_to_tiles(const Triangle triangle, ivec2 first, ivec2 last) const {
    const bool may_miss = last.x > first.x && last.y > first.y;
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        if (may_miss && misses_tile(triangle, {x, y})) continue;
        bins_[y * geometry_.tiles.x + x].push_back(triangle);
      }
    }
  }

  // True if even the tile's most favourable corner is outside one of the edges.
  bool misses_tile(const Triangle& triangle, ivec2 tile) const {
    const bool is_clockwise = (plan_.draw->front_face == FrontFace::cw) != triangle.is_back;
    for (int k = 0; k < 3; ++k) {
      auto from = std::bit_cast<WindowPosition>(slots_[triangle.vertices[k]]);
      auto to = std::bit_cast<WindowPosition>(slots_[triangle.vertices[(k + 1) % 3]]);
      if (!is_clockwise) std::swap(from, to);
      const std::int64_t a = from.y - to.y;
      const std::int64_t b = to.x - from.x;
      const ivec2 corner = (tile + ivec2(a > 0, b > 0)) * (tile_side * subpixels);
      if (a * (corner.x - from.x) + b * (corner.y - from.y) < 0) return true;
    }
    return false;
  }

  void bin_clipped(std::uint32_t number) const {
    const ClippedTriangle fan = clip_triangle(geometry_, plan_, number);
    for (int first = 0; first < fan.count; first += lanes) {
      Verdicts v;
      judge(&fan.corners[3 * first], fan.count - first, 0, 1, v);
      for (unsigned rest = v.visible; rest != 0; rest &= rest - 1) {
        add(v, std::countr_zero(rest), number);
      }
    }
  }

  Geometry& geometry_;
  const DrawPlan& plan_;
  const Slot* slots_;
  std::vector<Triangle>* bins_;
};

}  // namespace

void bin_triangles(Geometry& geometry, const DrawPlan& plan, Range triangles, Bins& bins) {
  Binner(geometry, plan, bins).bin_range(triangles);
}

RC_SIMD_END
