// OpenGL 1.5, section 3.3, and ARB_point_sprite.
#include "tests/reference/shape.h"

namespace rc::reference {
namespace {

class Square : public Shape {
 public:
  Square(const Corner& corner, Interval side, const Rasterization& how)
      : Shape({corner}, side.hi / 2, how.precision), side_(side), points_(how.state.points) {}

  // Equations 3.3 and 3.4 move the centre of a whole size to a pixel's centre or corner. That
  // covers the same pixels as the square that was not moved.
  Truth covers(dvec2 sample) const override {
    const dvec2 distance = glm::abs(sample - corners[0].position);
    return is_positive(side_ * 0.5 - widened(std::max(distance.x, distance.y), slack + 1e-9));
  }

  Drift drift(dvec2 point, dvec2 /*sample*/) const override {
    Drift moved = drift_of(point, 1, 0);
    moved.shift += side_.width() / 2;
    moved.stretch += side_.width() / side_.lo;
    return moved;
  }

  std::optional<dvec2> sprite_at(dvec2 point) const override {
    if (!points_.sprite) return std::nullopt;
    const dvec2 from_centre = (point - corners[0].position) / ((side_.lo + side_.hi) / 2);
    return 0.5 + from_centre * dvec2(1, points_.sprite_t_rises ? 1 : -1);
  }

 private:
  Interval side_;
  PointRasterization points_;
};

}  // namespace

Shapes rasterize_point(const Corner& corner, double size, const Rasterization& how) {
  const Precision& precision = how.precision;
  const Interval side = widened(size, precision.point_size + 16 * precision.arithmetic * size);
  const bool is_whole = !how.state.points.sprite && !how.is_multisampled;
  Shapes shapes;
  shapes.push_back(std::make_unique<Square>(
      corner, is_whole ? max(rounded(side), 1) : widened(max(side, 1), precision.subpixel), how));
  return shapes;
}

}  // namespace rc::reference
