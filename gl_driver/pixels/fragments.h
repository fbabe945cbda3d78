// Pixel rectangles and bitmaps as draws. What a fragment is not given is the raster position's.
#pragma once

#include <cstdint>

#include "base/large_pages.h"
#include "frame/rect.h"
#include "images/image.h"

namespace rc::gl {

struct Context;

// Each takes a value for every pixel of an area that is inside the target, in rows from the bottom.
void draw_colors(Context& c, const Rect& area, LargeVector<Rgba8> colors);
void draw_depths(Context& c, const Rect& area, const LargeVector<double>& depths);
void draw_bits(Context& c, const Rect& area, const LargeVector<std::uint8_t>& bits);

}  // namespace rc::gl
