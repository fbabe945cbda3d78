// The CPU rasterizer. Its pixels are the same for every SIMD target and thread count.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "frame/backend.h"
#include "raster/explain/pixel_history.h"

namespace rc::raster {

// The targets that this CPU can run, best first.
std::vector<std::string> simd_targets();

// `simd` is one of simd_targets(), or empty for the best; else this throws InputError. The backend
// works on the threads of the oneTBB arena that it is called from.
std::unique_ptr<Backend> make_backend(std::string_view simd = {});

// Renders the frame and records what happens to one pixel, which must lie inside it.
PixelHistory explain(const Frame& frame, ivec2 pixel, std::string_view simd = {});

}  // namespace rc::raster
