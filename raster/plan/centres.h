// Where the G-buffer is tested apart from colours, each pixel gets one more sample, at its centre.
// It has a depth of its own, and shares the fragment and its shading with the colours' samples.
#pragma once

#include "frame/render_pass.h"

namespace rc::raster {

// Whether that gives exactly what gbuffer_alone() would.
bool centres_suffice(const RenderPass& pass);

}  // namespace rc::raster
