#pragma once

#include "frame/draw.h"

namespace rc {

// Whether the draw's vertex shader turns its triangles from where its matrices would have them, so
// that the mesh's normals are no longer theirs. Of a large mesh it tries a sample.
bool shader_turns_faces(const Draw& draw);

}  // namespace rc
