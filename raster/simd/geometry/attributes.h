#pragma once

#include "frame/primitives.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// Up to a batch of a draw's vertices.
struct VertexSpan {
  std::size_t first;
  int count;
  std::size_t total;  // in the draw
};

// Fills the first `planes` of `out`. Lanes past the last vertex repeat it. `fallback` stands for an
// attribute that is missing.
void fetch_attribute(const Attribute& attribute, vec4 fallback, VertexSpan vertices, int planes,
                     Register& out);

RC_SIMD_END
