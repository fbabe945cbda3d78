#pragma once

#include "raster/pipeline.h"

namespace rc::raster {

// If the draw is lit at its vertices, adds the lights' terms at those of the fragment's primitive.
void record_vertex_lighting(Pipeline& pipeline, const Draw& draw, FragmentRecord& fragment);

}  // namespace rc::raster
