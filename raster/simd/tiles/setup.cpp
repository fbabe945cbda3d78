// Setup is done in each tile that a primitive touches, since redoing it costs less than writing the
// results to memory and reading them back.
#include "raster/simd/tiles/setup.h"

#include <algorithm>

RC_SIMD_BEGIN
namespace {

// The side of the line through (x, y) that (a, b) points to.
struct HalfPlane {
  Int x, y, a, b;
};

struct PlaneEquations {
  Int anchor_x, anchor_y;
  Slope divisor, weight1, weight2;
  Float depth;
  Slope depth_slope;
  Float centre_depth;
  Float area;
};

class Setup {
 public:
  Setup(const TileJob& job, const DrawPlan& draw, PrimitiveSetup* setups, Contours& contours)
      : job_(job), draw_(draw), state_(*draw.state), setups_(setups), contours_(contours) {}

  RC_INLINE void triangles() const {
    const Vertex v0 = vertex(0), v1 = vertex(1), v2 = vertex(2);
    const Float area = twice_area(v0, v1, v2);
    const auto inside = [&](const Vertex& from, const Vertex& to) RC_LAMBDA {
      const Mask is_clockwise = area > 0.0F;
      return HalfPlane{from.x, from.y, select(is_clockwise, from.y - to.y, to.y - from.y),
                       select(is_clockwise, to.x - from.x, from.x - to.x)};
    };
    contours_.edge_count = 3;
    write_edge(inside(v0, v1), 0);
    write_edge(inside(v1, v2), 1);
    write_edge(inside(v2, v0), 2);
    write_box(box_around(v0, v1, v2));

    const ScreenWeights screen = ScreenWeights::of(v0, v1, v2, area);
    const Slope depth = screen.of_depth(v0, v1, v2);
    const auto offset_by = [&](const PolygonOffset& offset) RC_LAMBDA {
      return v0.depth + polygon_offset(state_.polygons.offsets[0] ? offset : PolygonOffset{}, depth,
                                       max(max(v0.depth, v1.depth), v2.depth),
                                       job_.pass.has_float_depth);
    };
    // All but depth follows the screen's weights times 1/w, here relative to vertex 0's.
    const Float ratio1 = v1.inverse_w / v0.inverse_w;
    const Float ratio2 = v2.inverse_w / v0.inverse_w;
    write_planes({v0.x, v0.y, screen.second * (ratio1 - 1.0F) + screen.third * (ratio2 - 1.0F),
                  screen.second * ratio1, screen.third * ratio2, offset_by(state_.polygons.offset),
                  depth, job_.pass.has_centres ? offset_by(draw_.gbuffer_offset) : v0.depth,
                  abs(area) * (0.5F / (subpixels * subpixels))});
  }

  void lines() const {
    const Vertex v0 = vertex(0), v1 = vertex(1);
    const Int dx = v1.x - v0.x, dy = v1.y - v0.y;
    const Slope along{to_float(dx), to_float(dy)};
    const Float square = along.x * along.x + along.y * along.y;
    const int half_width = half_line_width(state_);
    std::array<HalfPlane, 4> sides;
    Slope t = along * (float{subpixels} / square);  // equation 3.5
    Int across_x, across_y;  // from the middle to the side that (-dy, dx) points to
    Box box;
    if (has_rectangular_lines(state_)) {
      box = box_of_line(state_, v0, v1);
      const Slope unit = along * inverse_sqrt(square);
      across_x = round_to_int(unit.y * to_float(-half_width));
      across_y = round_to_int(unit.x * to_float(half_width));
      const Slope fringe = unit * (state_.lines.smooth ? subpixels / 2.0F : 0.0F);
      const Int x = round_to_int(fringe.x), y = round_to_int(fringe.y);
      sides[0] = {v0.x - x, v0.y - y, dx, dy};
      sides[1] = {v1.x + x, v1.y + y, 0 - dx, 0 - dy};
    } else {
      const DiamondSpan span(v0, v1);
      const Int step_x = select(span.is_x_major, span.direction, 0);
      const Int step_y = span.direction - step_x;
      // Along the major axis only, so that a wide line repeats its fragments (section 3.4.2).
      t = Slope{to_float(step_x), to_float(step_y)} *
          (float{subpixels} / max(abs(along.x), abs(along.y)));
      across_x = step_y * -half_width;
      across_y = step_x * half_width;
      box = span.box(v0, v1, half_width);
      const Int before = span.direction * (subpixels / 2);
      const Int first = (span.first << subpixel_bits) - before;
      const Int end = (span.end << subpixel_bits) - before;
      sides[0] = {first, first, step_x, step_y};
      sides[1] = {end, end, 0 - step_x, 0 - step_y};
    }
    sides[2] = {v0.x - across_x, v0.y - across_y, 0 - dy, dx};
    sides[3] = {v0.x + across_x, v0.y + across_y, dy, 0 - dx};
    write_quadrilateral(sides, box);

    const Float ratio = v1.inverse_w / v0.inverse_w;
    write_planes({v0.x,
                  v0.y,
                  t * (ratio - 1.0F),
                  t * ratio,
                  {0.0F, 0.0F},
                  v0.depth,
                  t * (v1.depth - v0.depth),
                  v0.depth,
                  0.0F});
  }

  void points() const {
    const Vertex v = vertex(0);
    const Float size = point_sizes(state_, [&](int lane) RC_LAMBDA { return slot_of(lane, 0); });
    const PointSquare square(state_, v, size);
    const Box box = square.box();
    write_quadrilateral({{{box.left, box.top, 1, 0},
                          {box.left, box.top, 0, 1},
                          {box.right, box.bottom, -1, 0},
                          {box.right, box.bottom, 0, -1}}},
                        box);
    const Float side = to_float(max(square.half_side, 1)) * (2.0F / subpixels);
    const Float step = 1.0F / side;
    const bool rises = state_.points.sprite_t_rises;
    const Slope none{0.0F, 0.0F};
    write_planes({box.left,
                  rises ? box.bottom : box.top,
                  none,
                  {step, 0.0F},
                  {0.0F, rises ? -step : step},
                  v.depth,
                  none,
                  v.depth,
                  side * side});
  }

 private:
  RC_INLINE const Slot* slot_of(int lane, int k) const {
    return slots_ + setups_[lane].primitive.vertices[k];
  }
  RC_INLINE Vertex vertex(int k) const {
    return load_vertex([&](int lane) RC_LAMBDA { return slot_of(lane, k); });
  }

  // The edge function is a * (X - x) + b * (Y - y) in subpixels, and needs 47 bits. From pixel to
  // pixel its low 8 bits never change, so they are shifted out. What is left fits 32 bits wherever
  // the edge comes near the tile; elsewhere any large number of the right sign will do.
  RC_INLINE void write_edge(const HalfPlane& side, int index) const {
    const Int a = side.a, b = side.b;
    const Mask owns_ties = (a > 0) | ((a == 0) & (b < 0));  // left and bottom edges
    const ivec2 middle = (origin_ + tile_side / 2) * subpixels;
    const Int dx = middle.x - side.x;
    const Int dy = middle.y - side.y;
    const Int whole_x = (dx + subpixels / 2) >> subpixel_bits;
    const Int whole_y = (dy + subpixels / 2) >> subpixel_bits;
    Int fraction = a * (dx - (whole_x << subpixel_bits)) + b * (dy - (whole_y << subpixel_bits));
    fraction = select(owns_ties, fraction, fraction - 1);
    const Int whole = a * whole_x + b * whole_y;
    const Float estimate = to_float(a) * to_float(dx) + to_float(b) * to_float(dy);
    const Mask is_near = abs(estimate) < 0x1p30F * subpixels;
    const Int far = select(estimate > 0.0F, Int(1 << 30), -(1 << 30));
    const Int at_corner = select(is_near, whole, far) - (a + b) * (tile_side / 2);

    EdgeFunctions& out = contours_.edges[index];
    store(a, out.a.data());
    store(b, out.b.data());
    const Int at_centre = at_corner + (fraction >> subpixel_bits);
    if (job_.pass.samples == 1) return store(at_centre, out.c[0].data());
    store(at_centre, out.c[EdgeFunctions::centre].data());
    const Int eighths = fraction >> (subpixel_bits - sample_step_bits);
    const Int spread = state_.is_multisampled ? ~0 : 0;
    for (int s = 0; s < most_samples; ++s) {
      const Int offset = (a * sample_x[s] + b * job_.pass.sample_y[s]) & spread;
      store(at_corner + ((eighths + offset) >> sample_step_bits), out.c[s].data());
    }
  }

  RC_INLINE void write_box(const Box& box) const {
    const PixelBox bounds{glm::max(origin_, draw_.bounds.first),
                          glm::min(origin_ + tile_side - 1, draw_.bounds.last)};
    const Box pixels = pixels_in(grown(box, reach_of_samples(state_)), bounds);
    store(pixels.left - origin_.x, contours_.left.data());
    store(pixels.top - origin_.y, contours_.top.data());
    store(pixels.right - origin_.x, contours_.right.data());
    store(pixels.bottom - origin_.y, contours_.bottom.data());
  }

  RC_INLINE void write_quadrilateral(const std::array<HalfPlane, 4>& sides, const Box& box) const {
    contours_.edge_count = 4;
    for_each_quad_lane<4>([&](auto k) RC_LAMBDA { write_edge(sides[k], k); });
    write_box(box);
  }

  RC_INLINE void write_planes(const PlaneEquations& p) const {
    const Float x = to_float(p.anchor_x - origin_.x * subpixels) * (1.0F / subpixels);
    const Float y = to_float(p.anchor_y - origin_.y * subpixels) * (1.0F / subpixels);
    PrimitiveSetup* const setups = setups_;
    store_records({x, y, p.divisor.x, p.divisor.y},
                  [&](int lane) RC_LAMBDA { return &setups[lane].anchor; });
    store_records({p.weight1.x, p.weight1.y, p.weight2.x, p.weight2.y},
                  [&](int lane) RC_LAMBDA { return &setups[lane].weight1; });
    store_records({p.depth, p.depth_slope.x, p.depth_slope.y, p.centre_depth},
                  [&](int lane) RC_LAMBDA { return &setups[lane].depth; });
    store(p.area, contours_.areas.data());
  }

  const TileJob& job_;
  const DrawPlan& draw_;
  const StatePlan& state_;
  PrimitiveSetup* const setups_;
  Contours& contours_;
  const Slot* const slots_ = job_.geometry.slots.data();
  const ivec2 origin_ = job_.origin();
};

}  // namespace

void set_up(const TileJob& job, const DrawPlan& draw, PolygonMode shape,
            std::span<const Primitive> primitives, PrimitiveSetup* setups, Contours& contours) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    setups[lane].primitive = primitives[std::min(lane, primitives.size() - 1)];
  }
  contours.centre_filter = draw.is_edges ? 0 : 0xFFFF;
  switch (shape) {
    case PolygonMode::fill: return Setup(job, draw, setups, contours).triangles();
    case PolygonMode::line: return Setup(job, draw, setups, contours).lines();
    case PolygonMode::point: return Setup(job, draw, setups, contours).points();
  }
}

RC_SIMD_END
