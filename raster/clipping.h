// Few primitives come here, so this is plain code in double precision.
#pragma once

#include <array>
#include <optional>

#include "base/limits.h"
#include "raster/geometry.h"
#include "raster/plan/draw_plan.h"

namespace rc::raster {

struct ClipVertex {
  dvec4 clip;
  dvec4 eye;
  dvec3 weights;       // of the primitive's vertices
  const Slot* inside;  // its position, if vertex shading found it inside
  bool starts_edge;    // the edge from here shows under PolygonMode
};

// What is left of a primitive: a convex polygon, a line, a point, or nothing.
struct ClippedPrimitive {
  static constexpr int most_vertices = 3 + 6 + limits::clip_distances;
  std::array<const Slot*, 3> sources;  // as in Primitive
  std::array<ClipVertex, most_vertices> vertices;
  std::size_t count = 0;
};

// Against the near and far planes, the guard band and the draw's own planes.
ClippedPrimitive clip_primitive(const ShadedPrimitive& input, const DrawPlan& draw);

// Writes slots 1 and on of one of its vertices.
void write_varyings(const StatePlan& state, const ClippedPrimitive& primitive,
                    const ClipVertex& vertex, Slot* out);

// Gives its vertices slots, one after another, and returns the first.
std::optional<std::uint32_t> write_vertices(const DrawPlan& draw, const ClippedPrimitive& primitive,
                                            Geometry& geometry);

}  // namespace rc::raster
