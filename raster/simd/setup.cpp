// Triangle setup. It is done in each tile that a triangle touches, since redoing it costs less than
// writing the results to memory and reading them back.
#include "raster/simd/setup.h"

#include <algorithm>

RC_SIMD_BEGIN
namespace {

// The edge function is a * (X - from.x) + b * (Y - from.y) in subpixels, and needs 47 bits. At
// pixel centres its low 8 bits never change, so they are shifted out. What is left fits 32 bits
// wherever the edge comes near the tile; elsewhere any large number of the right sign will do.
RC_INLINE void set_up_edge(const Corner& from, const Corner& to, Mask is_clockwise, ivec2 origin,
                           EdgeFunctions& out) {
  const Int a = select(is_clockwise, from.y - to.y, to.y - from.y);
  const Int b = select(is_clockwise, to.x - from.x, from.x - to.x);
  const Mask owns_ties = (a > 0) | ((a == 0) & (b < 0));  // left and bottom edges

  const ivec2 middle = (origin + tile_side / 2) * subpixels;
  const Int dx = middle.x - from.x;
  const Int dy = middle.y - from.y;
  const Int whole_x = (dx + subpixels / 2) >> subpixel_bits;
  const Int whole_y = (dy + subpixels / 2) >> subpixel_bits;
  const Int fraction =
      a * (dx - (whole_x << subpixel_bits)) + b * (dy - (whole_y << subpixel_bits));
  const Int exact =
      a * whole_x + b * whole_y + (select(owns_ties, fraction, fraction - 1) >> subpixel_bits);
  const Float estimate = to_float(a) * to_float(dx) + to_float(b) * to_float(dy);
  const Int far = select(estimate > 0.0F, Int(1 << 30), -(1 << 30));
  const Int at_middle = select(abs(estimate) < 0x1p30F * subpixels, exact, far);
  store(a, out.a.data());
  store(b, out.b.data());
  store(at_middle - (a + b) * (tile_side / 2), out.c.data());
}

// The change per pixel of a linear function.
struct Slope {
  Float x, y;
};

RC_INLINE Slope operator*(const Slope& s, Float factor) { return {s.x * factor, s.y * factor}; }
RC_INLINE Slope operator+(const Slope& s, const Slope& t) { return {s.x + t.x, s.y + t.y}; }

}  // namespace

void set_up_triangles(const TileJob& job, const DrawPlan& plan, std::span<const Triangle> triangles,
                      TriangleSetup* setups, Outlines& outlines) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    setups[lane].triangle = triangles[std::min(lane, triangles.size() - 1)];
  }
  const Slot* slots = job.geometry.slots.data();
  const auto corner = [&](int k) RC_LAMBDA {
    return load_corner([&](int lane)
                           RC_LAMBDA { return slots + setups[lane].triangle.vertices[k]; });
  };
  const Corner v0 = corner(0), v1 = corner(1), v2 = corner(2);
  const ivec2 origin = job.position * tile_side;
  const Float area = twice_area(v0, v1, v2);
  set_up_edge(v0, v1, area > 0.0F, origin, outlines.edges[0]);
  set_up_edge(v1, v2, area > 0.0F, origin, outlines.edges[1]);
  set_up_edge(v2, v0, area > 0.0F, origin, outlines.edges[2]);

  const Box box =
      pixel_box(v0, v1, v2, origin, glm::min(origin + tile_side, job.geometry.size) - 1);
  store(box.left - origin.x, outlines.left.data());
  store(box.top - origin.y, outlines.top.data());
  store(box.right - origin.x, outlines.right.data());
  store(box.bottom - origin.y, outlines.bottom.data());

  // Barycentric coordinates on the screen, which depth follows as they are.
  const Float per_pixel = float{subpixels} / area;
  const Slope screen1 = Slope{to_float(v2.y - v0.y), to_float(v0.x - v2.x)} * per_pixel;
  const Slope screen2 = Slope{to_float(v0.y - v1.y), to_float(v1.x - v0.x)} * per_pixel;
  const Slope depth = screen1 * (v1.depth - v0.depth) + screen2 * (v2.depth - v0.depth);
  const PolygonOffset& offset = plan.draw->polygon_offset;
  constexpr float resolvable = 2;  // depth steps: floats this large are whole numbers
  const Float bias = max(abs(depth.x), abs(depth.y)) * offset.factor + resolvable * offset.units;

  // Everything else follows them weighted by 1/w, here relative to vertex 0's.
  const Float ratio1 = v1.inverse_w / v0.inverse_w;
  const Float ratio2 = v2.inverse_w / v0.inverse_w;
  const Slope weight1 = screen1 * ratio1;
  const Slope weight2 = screen2 * ratio2;
  const Slope divisor = screen1 * (ratio1 - 1.0F) + screen2 * (ratio2 - 1.0F);

  const Float anchor_x = to_float(v0.x - origin.x * subpixels) * (1.0F / subpixels);
  const Float anchor_y = to_float(v0.y - origin.y * subpixels) * (1.0F / subpixels);
  store_records({anchor_x, anchor_y, divisor.x, divisor.y},
                [&](int lane) RC_LAMBDA { return &setups[lane].anchor; });
  store_records({weight1.x, weight1.y, weight2.x, weight2.y},
                [&](int lane) RC_LAMBDA { return &setups[lane].weight1; });
  store_records({v0.depth + bias, depth.x, depth.y, abs(area) * (0.5F / (subpixels * subpixels))},
                [&](int lane) RC_LAMBDA { return &setups[lane].depth; });
}

RC_SIMD_END
