// Pixel rectangles and bitmaps as draws. What a fragment is not given is the raster position's.
#pragma once

#include <cstdint>

#include "base/large_pages.h"
#include "frame/rect.h"
#include "images/image.h"

namespace rc::gl {

struct Context;

// Whether bytes would lose some of what the colours of a rectangle can give.
bool draws_wide_colors(Context& c);

// Each takes a value for every pixel of an area that is inside the target, in rows from the bottom.
void draw_colors(Context& c, const Rect& area, LargeVector<Rgba8> colors);
void draw_colors(Context& c, const Rect& area, const LargeVector<dvec4>& colors);
void draw_depths(Context& c, const Rect& area, const LargeVector<double>& depths);
void draw_bits(Context& c, const Rect& area, const LargeVector<std::uint8_t>& bits);

}  // namespace rc::gl
