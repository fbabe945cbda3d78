#pragma once

#include "scenes/meshes/model_geometry.h"

namespace rc {

// Whether faces of two-sided materials lie back to back, as SketchUp writes each wall. Of a large
// model, some 200,000 corners are looked at.
bool has_twin_faces(const ModelGeometry& model);

}  // namespace rc
