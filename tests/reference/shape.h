// What is rasterized: a point, a line segment or a convex polygon in the window.
//
// Snapping and rounding move an implementation's vertices. Its attributes at a point are therefore
// the exact ones of some point nearby, and a Drift says how near.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "tests/reference/clipping.h"

namespace rc::reference {

struct Drift {
  double shift = 0;     // along either axis, in pixels
  double stretch = 0;   // how much that can change from one pixel to the next
  double reach = 1;     // the sum of the weights' magnitudes, which is over 1 outside the shape
  double rounding = 0;  // relative, of an interpolated value
};

// The vertices' weights over w, and the depth. All four are affine in the window.
struct Planes {
  dvec2 origin{0};
  dvec4 at_origin{0}, per_x{0}, per_y{0};

  static dvec4 values_of(const Corner& c) { return {c.weights * c.inverse_w, c.depth}; }
  dvec4 at(dvec2 p) const {
    return at_origin + per_x * (p.x - origin.x) + per_y * (p.y - origin.y);
  }
  double inverse_w(dvec2 p) const { return glm::dot(at(p), {1, 1, 1, 0}); }
};

class Shape {
 public:
  Shape(Corners vertices, double margin, const Precision& precision);
  virtual ~Shape() = default;

  virtual Truth covers(dvec2 sample) const = 0;

  // At `point`, for a fragment that covers `sample`.
  virtual Drift drift(dvec2 point, dvec2 sample) const = 0;

  // The s and t of a point sprite.
  virtual std::optional<dvec2> sprite_at(dvec2 /*point*/) const { return std::nullopt; }

  Interval depth_at(dvec2 sample) const;

  Corners corners;
  double slack;   // what snap() returned
  Interval x, y;  // bounds of the samples that it may cover
  Planes planes;
  Interval offset;  // of its depth

 protected:
  // `steepness` is the sum of the weights' slopes, per pixel.
  Drift drift_of(dvec2 point, double reach, double steepness) const;

  double depth_error = 0;
  double distance_error = 0;  // `slack`, and the rounding of distances from a vertex

 private:
  double arithmetic_;
  double largest_inverse_w_ = 0;
};

using Shapes = std::vector<std::unique_ptr<Shape>>;

struct Rasterization {
  const DrawState& state;
  bool is_multisampled;
  const Precision& precision;
};

// Sections 3.3, 3.4 and 3.5. A line advances the stipple's counter.
Shapes rasterize_point(const Corner& corner, double size, const Rasterization& how);
Shapes rasterize_line(const Corner& a, const Corner& b, Interval& counter,
                      const Rasterization& how);
Shapes rasterize_polygon(const Corners& corners, const Rasterization& how);

// Section 3.5.1: whether the area is positive once front_face has set its sign.
Truth is_front_facing(Corners polygon, const Rasterization& how);

// Section 3.5.5, for the edges or the corners of a polygon.
Interval offset_of_outline(const Corners& polygon, const Rasterization& how);

}  // namespace rc::reference
