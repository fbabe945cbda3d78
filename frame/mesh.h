#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/math.h"

namespace rc {

// Indexed triangles. Each attribute is empty or has one entry per position.
struct MeshData {
  std::vector<vec3> positions;
  std::vector<vec3> normals;   // without them, (0, 0, 1) as in GL
  std::vector<vec2> uvs;       // without them, (0, 0)
  std::vector<vec4> colors;    // without them, the draw's colour
  std::vector<vec4> tangents;  // toward growing u; the bitangent is w * cross(normal, tangent)
  std::vector<std::uint32_t> indices;

  std::size_t triangle_count() const { return indices.size() / 3; }
};

struct Bounds {
  vec3 lower{0};
  vec3 upper{0};
};

// A mesh that is known to be sound: finite numbers, and indices in range.
class Mesh : public MeshData {
 public:
  // Throws an InputError such as "indices[7]: ...", for the caller to say where the mesh came from.
  explicit Mesh(MeshData data);

  const Bounds& bounds() const { return bounds_; }

 private:
  Bounds bounds_;
};

using MeshHandle = std::shared_ptr<const Mesh>;

inline MeshHandle make_mesh(MeshData data) { return std::make_shared<const Mesh>(std::move(data)); }

}  // namespace rc
