// A piece of an OBJ file, read without the rest.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/geometry.h"
#include "models/meshes/steps.h"

namespace rc::models {

// Of positions, UVs and normals.
using ObjCounts = glm::vec<3, std::int64_t>;

// Indices from 0, or no_index.
struct ObjCorner {
  std::uint32_t position;
  std::uint32_t uv;
  std::uint32_t normal;
};

// The elements between two statements that name something.
struct ObjRun {
  std::string keyword;  // g, o, usemtl or mtllib; empty at the start of a chunk
  std::string name;
  std::vector<ObjCorner> faces;
  Indices face_sizes;
  std::vector<ObjCorner> lines;  // two for each
  std::vector<ObjCorner> points;
};

struct ObjChunk {
  std::vector<vec3> positions;
  std::vector<vec3> colors;  // empty, or up to the last position that has one
  std::vector<vec2> uvs;
  std::vector<vec3> normals;
  std::vector<vec3> painted;  // ZBrush's colours, for the file's positions in order
  std::vector<ObjRun> runs;
  Extent extent;
  std::int64_t next_line = 0;
  Warnings warnings;

  // How many must come before the chunk, for its indices to be as they were taken.
  ObjCounts needs{0};
};

struct ObjContext {
  std::optional<ObjCounts> before;  // without it, every index is taken on trust
  std::int64_t first_line = 1;
  dvec3 origin{0};
};

// Throws an InputError that starts with the line.
ObjChunk read_obj_chunk(std::string_view text, const ObjContext& context);

}  // namespace rc::models
