#include "scenes/techniques/pbr_primitives.h"

#include <algorithm>
#include <array>
#include <utility>

#include "frame/pbr/color.h"
#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

// A scan has millions of colours, so the curve is tabulated.
std::vector<vec4> linear_colors(std::vector<vec4> colors) {
  constexpr int steps = 255;
  static const auto curve = [] {
    std::array<float, steps + 2> table{};
    for (int i = 0; i < steps + 2; ++i) table[i] = linear_of(static_cast<float>(i) / steps);
    return table;
  }();
  for (vec4& color : colors) {
    for (int c = 0; c < 3; ++c) {
      const float place = std::clamp(color[c], 0.0F, 1.0F) * steps;
      const int below = static_cast<int>(place);
      color[c] = glm::mix(curve[below], curve[below + 1], place - static_cast<float>(below));
    }
  }
  return colors;
}

// Tangents are found from `uvs`, so the map's coordinates stand there for the while, and the mesh's
// own ride along as colours: vertices may be split.
MeshHandle with_tangents_for(const PbrMap& map, const Mesh& mesh) {
  if (map.uv_set == 0 && map.transform == mat3(1)) return make_mesh(with_tangents(mesh));
  const auto& source = map.uv_set == 0 ? mesh.uvs : mesh.uvs2;
  MeshData mapped{.positions = mesh.positions, .normals = mesh.normals, .indices = mesh.indices};
  for (std::uint32_t i = 0; i < source.size(); ++i) {
    mapped.uvs.emplace_back(map.transform * vec3(source[i], 1));
    mapped.colors.emplace_back(i >> 16, i & 0xFFFF, 0, 0);
  }
  MeshData result = with_tangents(std::move(mapped));
  const std::vector<vec4> origins = std::move(result.colors);
  const auto carried = [&]<class Value>(const std::vector<Value>& values) {
    std::vector<Value> split(values.empty() ? 0 : origins.size());
    for (std::size_t i = 0; i < split.size(); ++i) {
      const glm::uvec2 halves(origins[i]);
      split[i] = values[halves.x << 16 | halves.y];
    }
    return split;
  };
  result.uvs = carried(mesh.uvs);
  result.uvs2 = carried(mesh.uvs2);
  result.colors = carried(mesh.colors);
  result.edge_flags = mesh.edge_flags;
  return make_mesh(std::move(result));
}

}  // namespace

PbrPrimitives::PbrPrimitives(MeshHandle at_rest, std::optional<PbrMap> tangent_map)
    : at_rest_(std::move(at_rest)),
      tangent_map_(std::move(tangent_map)),
      prepared_(prepare(at_rest_)) {}

PrimitivesHandle PbrPrimitives::prepare(MeshHandle mesh) const {
  if (tangent_map_ && mesh->tangents.empty()) mesh = with_tangents_for(*tangent_map_, *mesh);
  if (mesh->colors.empty()) return primitives_of(mesh);
  const auto linear = variant_of(primitives_of(mesh));
  linear->attributes[attribute::color] = linear->own(linear_colors(mesh->colors));
  return linear;
}

}  // namespace rc
