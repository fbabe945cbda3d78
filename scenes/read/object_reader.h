#pragma once

#include <vector>

#include "scenes/meshes/mesh_library.h"
#include "scenes/objects/object.h"

namespace rc {

// Reads the scene's `objects`, and loads what they use. Some techniques need `has_light`.
std::vector<Object> read_objects(const Node& list, MeshLibrary& meshes, TextureLibrary& textures,
                                 bool has_light);

}  // namespace rc
