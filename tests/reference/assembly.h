// A draw's primitives, clipped, culled and turned into shapes.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "tests/reference/shape.h"

namespace rc::reference {

struct Primitive {
  const Draw* draw;
  int number;                             // in the draw
  std::array<const Vertex*, 3> vertices;  // the last is repeated, and is the provoking one
  bool is_back = false;
  Truth exists = Truth::yes;  // a polygon seen edge-on may show either face
  int part = 0;               // which edge or corner of a polygon
  std::shared_ptr<const Shape> shape;
};

// They point into the draw and the vertices.
std::vector<Primitive> assemble(const Draw& draw, const std::vector<Vertex>& vertices,
                                const Rect& viewport, const Rasterization& how);

}  // namespace rc::reference
