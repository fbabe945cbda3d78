#include "frame/mesh.h"

#include <fmt/core.h>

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

}  // namespace

Mesh::Mesh(MeshData data) : MeshData(std::move(data)) {
  const std::size_t count = positions.size();
  check_attribute("positions", positions, count);
  check_attribute("normals", normals, count);
  check_attribute("uvs", uvs, count);
  check_attribute("colors", colors, count);
  check_attribute("tangents", tangents, count);
  if (indices.empty() || indices.size() % 3 != 0) {
    throw InputError(fmt::format(
        "indices: has {} entries; give three for each triangle, and at least one triangle",
        indices.size()));
  }
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= count) {
      throw InputError(
          fmt::format("indices[{}]: {} is out of range for {} positions, counted from 0", i,
                      indices[i], count));
    }
  }
  bounds_ = {positions[indices[0]], positions[indices[0]]};
  for (const std::uint32_t index : indices) {
    bounds_.lower = glm::min(bounds_.lower, positions[index]);
    bounds_.upper = glm::max(bounds_.upper, positions[index]);
  }
}

}  // namespace rc
