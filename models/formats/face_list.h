// The polygons of a PLY, OFF or 3MF file, which may have colours, UVs and materials of their own.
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
  std::vector<std::optional<vec4>> corner_colors;
  Indices materials;

  // One primitive for each material that is used. Faces that name none have the first.
  std::vector<Primitive> over(Primitive vertices) &&;
};

template <class List, class Value>
void set_last(List& list, std::size_t index, const Value& value) {
  list.resize(index);
  list.emplace_back(value);
}

// Throws an InputError unless the number is the index of one of so many vertices.
std::uint32_t checked_index(double number, std::int64_t vertex_count);

}  // namespace rc::models
