// OpenGL 1.5, section 3.5.
#include "tests/reference/shape.h"

namespace rc::reference {
namespace {

double cross_of(dvec2 a, dvec2 b) { return a.x * b.y - a.y * b.x; }
double sum_of_magnitudes(const dvec3& v) { return glm::dot(glm::abs(v), dvec3(1)); }

// Twice equation 2.6.
double signed_area(const Corners& corners) {
  double sum = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += cross_of(corners[i - 1].position - corners[0].position,
                    corners[i].position - corners[0].position);
  }
  return sum;
}

// Three corners of a polygon, and their barycentric coordinates.
struct Triangle {
  std::array<Corner, 3> corners;
  double area;
  dvec3 per_x, per_y;

  Triangle(const Corner& a, const Corner& b, const Corner& c)
      : corners{a, b, c}, area(cross_of(b.position - a.position, c.position - a.position)) {
    for (int k = 0; k < 3; ++k) {
      const dvec2 opposite = corners[(k + 2) % 3].position - corners[(k + 1) % 3].position;
      per_x[k] = -opposite.y / (area != 0 ? area : 1e-18);
      per_y[k] = opposite.x / (area != 0 ? area : 1e-18);
    }
  }

  dvec3 at(dvec2 p) const {
    const dvec2 d = p - corners[0].position;
    return dvec3(1, 0, 0) + per_x * d.x + per_y * d.y;
  }
  bool is_within(double distance, dvec2 p) const {
    const dvec3 most = at(p) + (glm::abs(per_x) + glm::abs(per_y)) * distance;
    return std::min({most.x, most.y, most.z}) >= 0;
  }
  // The larger of that of the weights in the window, and that of the perspective-correct ones.
  double reach_at(dvec2 p) const {
    const dvec3 over_w =
        at(p) * dvec3(corners[0].inverse_w, corners[1].inverse_w, corners[2].inverse_w);
    return std::max(sum_of_magnitudes(at(p)),
                    sum_of_magnitudes(over_w / (over_w.x + over_w.y + over_w.z)));
  }
  double steepness() const { return std::max(sum_of_magnitudes(per_x), sum_of_magnitudes(per_y)); }
};

class Polygon : public Shape {
 public:
  Polygon(const Corners& vertices, const Rasterization& how)
      : Shape(vertices, 0, how.precision), area_(signed_area(corners)), state_(how.state.polygons) {
    for (std::size_t k = 0; k < corners.size(); ++k) {
      for (std::size_t j = 0; j < k; ++j) {
        for (std::size_t i = 0; i < j; ++i) {
          pieces_.emplace_back(corners[i], corners[j], corners[k]);
        }
      }
    }
    const Triangle& largest =
        *std::ranges::max_element(pieces_, {}, [](const Triangle& t) { return std::abs(t.area); });
    planes = {largest.corners[0].position, Planes::values_of(largest.corners[0])};
    for (int k = 1; k < 3; ++k) {
      const dvec4 change = Planes::values_of(largest.corners[k]) - planes.at_origin;
      planes.per_x += change * largest.per_x[k];
      planes.per_y += change * largest.per_y[k];
    }
  }

  Truth covers(dvec2 sample) const override {
    Truth is_inside = slack == 0 && area_ == 0 ? Truth::no : Truth::yes;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const dvec2 from = corners[i].position, to = corners[(i + 1) % corners.size()].position;
      const dvec2 edge = (to - from) * (area_ < 0 ? -1.0 : 1.0);  // counter-clockwise
      const bool is_left_or_bottom = edge.y < 0 || (edge.y == 0 && edge.x >= 0);
      const Interval side =
          widened(cross_of(edge, sample - from), slack * (std::abs(edge.x) + std::abs(edge.y)));
      is_inside = std::min(
          is_inside,
          compare(side, is_left_or_bottom ? CompareFunc::gequal : CompareFunc::greater, 0));
    }
    return is_stippled_out(sample) ? Truth::no : is_inside;
  }

  // An implementation cuts a polygon into triangles, and may use any that holds the sample.
  Drift drift(dvec2 point, dvec2 sample) const override {
    double reach = 1, steepness = 0;
    for (const Triangle& piece : pieces_) {
      if (pieces_.size() > 1 && !piece.is_within(slack, sample)) continue;
      if (point != sample) reach = std::max(reach, piece.reach_at(point));
      steepness = std::max(steepness, piece.steepness());
    }
    return drift_of(point, reach, steepness);
  }

  // Equations 3.11 and 3.12, with the slope of any of those triangles.
  Interval polygon_offset() const {
    constexpr double resolvable = 2.0 / 0xFFFFFF;
    double steepness = 0;
    for (const Triangle& piece : pieces_) steepness = std::max(steepness, piece.steepness());
    const dvec2 slope = glm::abs(dvec2(planes.per_x.w, planes.per_y.w));
    const double error = drift_of(planes.origin, 1, steepness).stretch * (slope.x + slope.y) +
                         depth_error * steepness;
    return max(widened(std::max(slope.x, slope.y), error), 0) * state_.offset.factor +
           resolvable * state_.offset.units;
  }

 private:
  // Section 3.5.2.
  bool is_stippled_out(dvec2 sample) const {
    const ivec2 at = ivec2(sample) % 32;
    return state_.stipple && ((*state_.stipple)[at.y] >> at.x & 1) == 0;
  }

  double area_;
  const PolygonRasterization& state_;
  std::vector<Triangle> pieces_;
};

}  // namespace

Shapes rasterize_polygon(const Corners& corners, const Rasterization& how) {
  auto polygon = std::make_unique<Polygon>(corners, how);
  if (how.state.polygons.offsets[0]) polygon->offset = polygon->polygon_offset();
  Shapes shapes;
  shapes.push_back(std::move(polygon));
  return shapes;
}

Truth is_front_facing(Corners polygon, const Rasterization& how) {
  const double slack = snap(polygon, how.precision);
  double perimeter = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const dvec2 edge = polygon[(i + 1) % polygon.size()].position - polygon[i].position;
    perimeter += std::abs(edge.x) + std::abs(edge.y) + 2 * slack;
  }
  const double sign = how.state.polygons.front_face == FrontFace::ccw ? 1 : -1;
  return is_positive(widened(sign * signed_area(polygon), 2 * slack * perimeter));
}

Interval offset_of_outline(const Corners& polygon, const Rasterization& how) {
  return Polygon(polygon, how).polygon_offset();
}

}  // namespace rc::reference
