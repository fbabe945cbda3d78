// From clip coordinates to the window (OpenGL 1.5, sections 2.11.1 and 2.12).
#pragma once

#include <span>
#include <vector>

#include "tests/reference/vertices.h"

namespace rc::reference {

// A vertex of a clipped primitive.
struct Corner {
  dvec2 position;  // in pixels from the bottom left
  double depth;
  double inverse_w;
  dvec3 weights;  // of the primitive's own vertices
  double position_error;
  double depth_error;
  bool starts_edge;
  bool is_cut;
};

using Corners = std::vector<Corner>;

// Of a point, a line or a triangle. Empty if nothing is left.
Corners clip(const Draw& draw, std::span<const Vertex* const> vertices, unsigned edge_flags,
             const Rect& viewport, const Precision& precision);

// Snaps the corners, if it is certain where they go. Returns how far along either axis an
// implementation's may then be from them.
double snap(Corners& corners, const Precision& precision);

}  // namespace rc::reference
