#pragma once

#include <vector>

#include "scenes/meshes/mesh_library.h"
#include "scenes/objects/object.h"
#include "scenes/read/shader_reader.h"
#include "scenes/techniques/part_resources.h"

namespace rc {

// Reads the scene's `objects`, and loads what they use.
std::vector<Object> read_objects(const Node& list, MeshLibrary& meshes, TextureLibrary& textures,
                                 const ShaderReader& shaders, const ObjectSurroundings& around);

}  // namespace rc
