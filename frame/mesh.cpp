#include "frame/mesh.h"

#include <fmt/format.h>

#include "base/errors.h"

namespace rc {
namespace {

template <class Vector>
void check_attribute(const char* name, const std::vector<Vector>& values, std::size_t count) {
  if (!values.empty() && values.size() != count) {
    throw InputError(
        fmt::format("{}: has {} entries, but there are {} positions; give one for each", name,
                    values.size(), count));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_finite(values[i])) throw InputError(fmt::format("{}[{}]: is not finite", name, i));
  }
}

void check_indices(const MeshData& mesh) {
  const std::size_t count = mesh.positions.size();
  const bool is_indexed = mesh.topology == Topology::triangles || !mesh.indices.empty();
  const std::size_t elements = is_indexed ? mesh.indices.size() : count;
  const auto require = [&](bool condition, const char* advice) {
    if (condition) return;
    throw InputError(fmt::format("{}: has {} entries; give {}",
                                 is_indexed ? "indices" : "positions", elements, advice));
  };
  switch (mesh.topology) {
    case Topology::triangles:
      require(elements > 0 && elements % 3 == 0,
              "three for each triangle, and at least one triangle");
      break;
    case Topology::lines:
      require(elements > 0 && elements % 2 == 0, "two for each line, and at least one line");
      break;
    case Topology::line_strip: require(elements >= 2, "at least two"); break;
    case Topology::points: require(elements > 0, "at least one"); break;
  }
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    if (mesh.indices[i] >= count) {
      throw InputError(
          fmt::format("indices[{}]: {} is out of range for {} positions, counted from 0", i,
                      mesh.indices[i], count));
    }
  }
  if (!mesh.edge_flags.empty() && mesh.edge_flags.size() != mesh.triangle_count()) {
    throw InputError("edge_flags: give one for each triangle");
  }
}

Bounds bounds_of(const std::vector<vec3>& positions, const Primitives& primitives) {
  Bounds bounds{positions[primitives.vertex_of(0)], positions[primitives.vertex_of(0)]};
  for (std::size_t i = 0; i < primitives.element_count(); ++i) {
    bounds.lower = glm::min(bounds.lower, positions[primitives.vertex_of(i)]);
    bounds.upper = glm::max(bounds.upper, positions[primitives.vertex_of(i)]);
  }
  return bounds;
}

}  // namespace

Mesh::Mesh(MeshData data) : MeshData(std::move(data)) {
  const std::size_t count = positions.size();
  check_attribute("positions", positions, count);
  check_attribute("normals", normals, count);
  check_attribute("uvs", uvs, count);
  check_attribute("uvs2", uvs2, count);
  check_attribute("colors", colors, count);
  check_attribute("tangents", tangents, count);
  check_indices(*this);
  primitives_ = {.topology = topology,
                 .vertex_count = static_cast<std::uint32_t>(count),
                 .indices = indices,
                 .edge_flags = edge_flags};
  primitives_.attributes[attribute::position] = positions;
  primitives_.attributes[attribute::normal] = normals;
  primitives_.attributes[attribute::color] = colors;
  primitives_.attributes[attribute::texcoord] = uvs;
  primitives_.attributes[attribute::texcoord + 1] = uvs2;
  primitives_.attributes[attribute::tangent] = tangents;
  primitives_.bounds = bounds_ = bounds_of(positions, primitives_);
}

}  // namespace rc
