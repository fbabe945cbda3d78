// OpenGL 1.5, section 3.4.
#include "tests/reference/shape.h"

namespace rc::reference {
namespace {

class Segment : public Shape {
 public:
  Segment(const Corner& from, const Corner& to, Interval counter, const Rasterization& how)
      : Shape({from, to}, how.state.lines.width / 2 + 1, how.precision),
        a(corners[0].position),
        b(corners[1].position),
        counter_(counter),
        stipple_(how.state.lines.stipple) {}

  Drift drift(dvec2 point, dvec2 /*sample*/) const override {
    const double t = t_at(point);
    return drift_of(point, std::abs(t) + std::abs(1 - t), 2 * glm::length(gradient_));
  }

  dvec2 a, b;
  Interval length;  // as the stipple counts it

 protected:
  double t_at(dvec2 point) const { return glm::dot(point - a, gradient_); }

  // Equation 3.5, with t measured in this direction.
  void interpolate_along(dvec2 direction) {
    const double extent = glm::dot(b - a, direction);
    gradient_ = direction / (extent != 0 ? extent : 1e-9);
    const dvec4 change = Planes::values_of(corners[1]) - planes.at_origin;
    planes.per_x = change * gradient_.x;
    planes.per_y = change * gradient_.y;
  }

  // Section 3.4.2.
  Truth is_in_dash(Interval from_start) const {
    if (!stipple_) return Truth::yes;
    const Interval bits = floored(max(counter_ + from_start, 0) / stipple_->factor + 1e-9);
    std::array<bool, 2> is_seen{};
    for (int bit = bits.lo; bit <= std::min(bits.hi, bits.lo + 15); ++bit) {
      is_seen[stipple_->pattern >> bit % 16 & 1] = true;
    }
    return truth(is_seen[1], is_seen[0]);
  }

 private:
  dvec2 gradient_{0};  // of t
  Interval counter_;
  std::optional<LineStipple> stipple_;
};

// Sections 3.4.1 and 3.4.2. Columns run across the major axis, and are counted in the direction of
// the line, which passes through one diamond in each.
class DiamondLine : public Segment {
 public:
  DiamondLine(const Corner& from, const Corner& to, int major, Truth is_major, Interval counter,
              const Rasterization& how)
      : Segment(from, to, counter, how),
        major_(major),
        is_major_(is_major),
        sign_(b[major] < a[major] ? -1 : 1),
        width_(std::max(std::round(how.state.lines.width), 1.0F)),
        first_(first_diamond_not_left(a, how.precision)),
        end_(first_diamond_not_left(b, how.precision)) {
    length = max(end_ - first_, 0);
    interpolate_along(glm::dmat2(1)[major]);
  }

  Truth covers(dvec2 sample) const override {
    const int minor = 1 - major_;
    const double column = std::floor(sign_ * sample[major_]);
    // The slope is at most 1, so a move along the line counts as much as one across it.
    const Interval middle = widened(std::lerp(a[minor], b[minor], t_at(sample)),
                                    slack > 0 ? 2 * drift(sample, sample).shift : 0);
    return std::min({is_major_, compare(column, CompareFunc::gequal, first_),
                     compare(column, CompareFunc::less, end_), is_in_dash(column - first_),
                     is_positive(widened(width_ / 2, 1e-9) - magnitude(sample[minor] - middle))});
  }

 private:
  // A point has left its column's diamond once it is further ahead of the centre than the diamond
  // reaches at its height, and that is as far as the point is from the pixel's top or bottom.
  Interval first_diamond_not_left(dvec2 p, const Precision& precision) const {
    const double ahead = sign_ * p[major_];
    if (std::abs(glm::fract(ahead) - 0.5) < precision.line_end) {
      return std::floor(ahead) + zero_to_one;
    }
    const double aside = std::abs(glm::fract(p[1 - major_]) - 0.5);
    return floored(widened(ahead + aside, 2 * slack + 1e-9));
  }

  int major_;
  Truth is_major_;
  double sign_;
  double width_;
  Interval first_, end_;
};

// Section 3.4.4.
class RectangleLine : public Segment {
 public:
  RectangleLine(const Corner& from, const Corner& to, Interval counter, const Rasterization& how)
      : Segment(from, to, counter, how),
        along_(unit({b - a, 0})),
        half_width_(widened(how.state.lines.width / 2, 1.25 * how.precision.subpixel)) {
    length = widened(glm::distance(a, b), 3 * distance_error);
    interpolate_along(along_);
  }

  Truth covers(dvec2 sample) const override {
    const double error = turned(1.5 * slack, sample) + 1e-9;
    const Interval ahead = widened(glm::dot(sample - a, along_), error);
    const Interval aside = widened(glm::dot(sample - a, {-along_.y, along_.x}), error);
    const dvec2 centre = glm::floor(sample) + 0.5;
    // The pixel's centre decides the dash. One that lies before the start may count as on it.
    const Interval count =
        widened(glm::dot(centre - a, along_), turned(1.5 * distance_error, centre) + 1e-3);
    return std::min({is_positive(ahead), is_positive(glm::distance(a, b) - ahead),
                     is_positive(half_width_ - magnitude(aside)),
                     is_in_dash(hull(count, max(count, 0)))});
  }

  Drift drift(dvec2 point, dvec2 sample) const override {
    Drift moved = Segment::drift(point, sample);
    moved.shift = turned(moved.shift, point);
    return moved;
  }

 private:
  // When the ends move by `error`, the rectangle turns, and moves further at a point beside it.
  double turned(double error, dvec2 point) const {
    const double aside = std::abs(glm::dot(point - a, {-along_.y, along_.x}));
    return error * (1 + 2 * (aside + 1) / std::max(glm::distance(a, b), 1e-9));
  }

  dvec2 along_;
  Interval half_width_;
};

}  // namespace

Shapes rasterize_line(const Corner& a, const Corner& b, Interval& counter,
                      const Rasterization& how) {
  Shapes shapes;
  Interval length = no_value;
  const auto add = [&](std::unique_ptr<Segment> segment) {
    length = hull(length, segment->length);
    shapes.push_back(std::move(segment));
  };
  if (how.is_multisampled) {
    add(std::make_unique<RectangleLine>(a, b, counter, how));
  } else {
    Corners ends{a, b};
    const double slack = snap(ends, how.precision);
    const dvec2 extent = glm::abs(ends[1].position - ends[0].position);
    const Interval lead = widened(extent.x - extent.y, 4 * slack);
    for (const int major : {0, 1}) {
      const Truth is_major = compare(lead, major == 0 ? CompareFunc::gequal : CompareFunc::less, 0);
      if (is_major == Truth::no) continue;
      add(std::make_unique<DiamondLine>(a, b, major, is_major, counter, how));
    }
  }
  counter = counter + length;
  return shapes;
}

}  // namespace rc::reference
