#pragma once

#include "raster/explain/pixel_history.h"
#include "raster/pipeline.h"

namespace rc::raster {

// Follows the pixel through the last pass, and the earlier ones whose colours that loads.
PixelHistory explain_pixel(Pipeline& pipeline, const Frame& frame, ivec2 pixel);

}  // namespace rc::raster
