// All the latitude that the reference gives an implementation. Each entry bounds the error of one
// step, and the reference carries it through the steps that follow.
#pragma once

#include "tests/reference/interval.h"

namespace rc::reference {

struct Precision {
  double subpixel;            // the grid that vertices snap to, in pixels
  bool interpolates_snapped;  // otherwise only coverage is known to follow the snapped vertices
  bool clamps_colors;         // that are extrapolated beyond 0 or 1, before they are used
  double guard_band;          // filled polygons are clipped to this many times the viewport
  double arithmetic;          // relative, of a short chain of operations on floats
  double line_end;            // an end this near a column's middle may gain or lose that column
  double point_size;          // in pixels
  Interval lod;               // of the level of detail
  double texel_position;      // in texels
  double filter;              // of each mix of two texels or levels
  double color;               // of each operation on colours
  double blend;               // of each input and product of a blend, and of a resolve
};

inline constexpr double one_level = 1 / 255.0;

// Half of a piecewise-linear log2 is at most this far below half of log2.
inline constexpr double linear_log_error = 0.0431;

inline constexpr Precision rasterizer_precision{
    .subpixel = 1 / 256.0,
    .interpolates_snapped = true,
    .clamps_colors = true,
    .guard_band = 4,
    .arithmetic = 0x1p-22,
    .line_end = 0,
    .point_size = 0,
    .lod = {-linear_log_error - 0x1p-12, 0x1p-12},
    .texel_position = 0x1p-9,
    .filter = 0x1p-14,
    .color = 0x1p-14,
    .blend = 0x1p-14,
};

inline constexpr Precision llvmpipe_precision{
    .subpixel = 1 / 256.0,
    .interpolates_snapped = false,
    .clamps_colors = false,
    .guard_band = 1,
    .arithmetic = 0x1p-20,
    .line_end = 0x1p-8,
    .point_size = 0x1p-8,
    .lod = {-linear_log_error - 0x1p-7, 0x1p-7},
    .texel_position = 0x1p-8,
    .filter = one_level,
    .color = 0x1p-14,
    .blend = one_level / 2,
};

}  // namespace rc::reference
