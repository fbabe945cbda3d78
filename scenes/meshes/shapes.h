// The meshes that a scene can ask for by name. All fit in the cube from -1 to 1.
#pragma once

#include <span>
#include <string_view>

#include "frame/mesh.h"

namespace rc {

struct Shape {
  std::string_view name;
  MeshData (*build)(ivec2 segments);  // with normals and UVs
  ivec2 segments;                     // by default
  ivec2 fewest_segments;
  int grids = 1;  // each has two triangles to a cell
};

std::span<const Shape> shapes();

}  // namespace rc
