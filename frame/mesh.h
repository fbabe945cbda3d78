// Primitives that own their attributes, an array for each.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "frame/primitives.h"

namespace rc {

// Each attribute is empty or has one entry per position. Primitives says what they mean.
struct MeshData {
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  std::vector<vec2> uvs;
  std::vector<vec4> colors;
  std::vector<vec4> tangents;
  std::vector<std::uint32_t> indices;  // lines and points may do without
  Topology topology = Topology::triangles;
  std::vector<vec2> uvs2;
  std::vector<std::uint8_t> edge_flags;

  std::size_t primitive_count() const {
    const bool is_indexed = topology == Topology::triangles || !indices.empty();
    return primitives_in(topology, is_indexed ? indices.size() : positions.size());
  }
  std::size_t triangle_count() const {
    return topology == Topology::triangles ? primitive_count() : 0;
  }
};

// A mesh that is known to be sound: finite numbers, and indices in range.
class Mesh : public MeshData {
 public:
  // Throws an InputError such as "indices[7]: ...", for the caller to say where the mesh came from.
  explicit Mesh(MeshData data);
  Mesh(const Mesh&) = delete;
  Mesh& operator=(const Mesh&) = delete;

  const Bounds& bounds() const { return bounds_; }
  const Primitives& primitives() const { return primitives_; }

 private:
  Bounds bounds_;
  Primitives primitives_;
};

using MeshHandle = std::shared_ptr<const Mesh>;

inline MeshHandle make_mesh(MeshData data) { return std::make_shared<const Mesh>(std::move(data)); }

inline PrimitivesHandle primitives_of(const MeshHandle& mesh) {
  return {mesh, &mesh->primitives()};
}
inline PrimitivesHandle primitives_of(MeshData data) {
  return primitives_of(make_mesh(std::move(data)));
}

}  // namespace rc
