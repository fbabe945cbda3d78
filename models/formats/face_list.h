// The polygons of a PLY or OFF file, which may have colours, UVs and textures of their own.
#pragma once

#include <vector>

#include "models/meshes/primitive.h"

namespace rc::models {

struct FaceList {
  Indices corners;
  Indices sizes;

  // Each is empty, or is filled as far as the last face that has one.
  std::vector<std::optional<vec4>> colors;
  std::vector<std::optional<vec2>> uvs;  // of each corner
  Indices textures;

  // One primitive for each texture that is used, with the texture's number as its material.
  std::vector<Primitive> over(Primitive vertices) &&;
};

// Throws an InputError unless the number is the index of one of so many vertices.
std::uint32_t checked_index(double number, std::int64_t vertex_count);

}  // namespace rc::models
