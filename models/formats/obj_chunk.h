// A piece of an OBJ file, read without the rest.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/geometry.h"
#include "models/meshes/steps.h"

namespace rc::models {

inline constexpr const char* curves_warning = "curves and curved surfaces are not drawn";

// Of positions, UVs and normals.
using ObjCounts = glm::vec<3, std::int64_t>;

// What a corner has beside its position: indices from 0, or no_index.
struct ObjAttributes {
  std::uint32_t uv = no_index;
  std::uint32_t normal = no_index;

  bool operator==(const ObjAttributes&) const = default;
};

// In many files, a corner's UV and normal are absent or have its position's index. While all
// corners are alike in that, only their positions are stored.
class ObjCorners {
 public:
  std::size_t size() const { return positions_.size(); }
  std::uint32_t position(std::size_t i) const { return positions_[i]; }
  ObjAttributes attributes(std::size_t i) const {
    return i < attributes_.size() ? attributes_[i] : implied(positions_[i]);
  }

  bool may_lack_normals() const {
    const auto lacks_one = [](const ObjAttributes& own) { return own.normal == no_index; };
    return masks_.normal == no_index || std::ranges::any_of(attributes_, lacks_one);
  }

  void add(std::uint32_t position, ObjAttributes own) {
    if (positions_.empty()) {
      masks_ = {own.uv == no_index ? no_index : 0, own.normal == no_index ? no_index : 0};
    }
    if (own != implied(position)) {
      while (attributes_.size() < size()) attributes_.push_back(attributes(attributes_.size()));
      attributes_.push_back({own.uv, own.normal});
    }
    positions_.push_back(position);
  }

  void drop_last(std::size_t count) {
    positions_.resize(size() - count);
    attributes_.resize(std::min(attributes_.size(), size()));
  }

 private:
  ObjAttributes implied(std::uint32_t position) const {
    return {position | masks_.uv, position | masks_.normal};
  }

  Indices positions_;
  std::vector<ObjAttributes> attributes_;  // up to the last corner that is unlike the first
  ObjAttributes masks_;
};

// An `s` statement. In group 0, each face is flat.
struct ObjSmoothing {
  std::size_t first_face;
  std::uint32_t group;
};

// The elements between two statements that name something.
struct ObjRun {
  std::string keyword;  // g, o, usemtl or mtllib; empty at the start of a chunk
  std::string name;
  ObjCorners faces;
  std::size_t face_count = 0;
  Indices face_sizes;  // up to the last face that is no triangle
  std::vector<ObjSmoothing> smoothing;
  ObjCorners lines;  // two for each
  ObjCorners points;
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
  bool has_nan = false;  // among its positions

  // How many the file must have, for the indices to be as they were taken.
  ObjCounts needs{0};

  ObjCounts counts() const { return {positions.size(), uvs.size(), normals.size()}; }
};

struct ObjContext {
  std::optional<ObjCounts> before;  // without it, every index is taken on trust
  std::int64_t first_line = 1;
  dvec3 origin{0};
  ObjCounts total{0};
  bool may_be_cloud = true;
};

// Throws an InputError that starts with the line.
ObjChunk read_obj_chunk(std::string_view text, const ObjContext& context);

// If the file has `s` statements, gives a normal to each corner that lacks one, and appends those
// to `normals`. The faces of one group share a normal at each vertex, whatever their angle or
// material.
void apply_smoothing_groups(std::vector<ObjChunk>& chunks, const std::vector<vec3>& positions,
                            std::vector<vec3>& normals);

}  // namespace rc::models
