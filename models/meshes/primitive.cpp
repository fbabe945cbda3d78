#include "models/meshes/primitive.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace rc::models {

std::int64_t Primitive::element_count() const {
  if (polygon_sizes.empty()) return static_cast<std::int64_t>(primitive_count());
  return std::ssize(indices) - 2 * std::ssize(polygon_sizes);
}

void Primitive::flip(std::size_t triangle) {
  std::swap(indices[3 * triangle], indices[3 * triangle + 1]);
  if (edge_flags.empty()) return;
  std::uint8_t& bits = edge_flags[triangle];
  bits = (bits & 1) | (bits & 2) << 1 | (bits & 4) >> 1;
}

Bounds Primitive::bounds() const {
  Bounds bounds{positions[0], positions[0]};
  for (const vec3& position : positions) {
    for (int i = 0; i < 3; ++i) {
      bounds.lower[i] = std::min(bounds.lower[i], position[i]);
      bounds.upper[i] = std::max(bounds.upper[i], position[i]);
    }
  }
  return bounds;
}

void keep_vertices(Primitive& mesh, std::span<const std::uint32_t> sources) {
  for_each_attribute(mesh, [&]<class T>(std::vector<T>& list) {
    std::vector<T> kept = large_list<T>(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) kept[i] = list[sources[i]];
    list = std::move(kept);
  });
}

void append_vertices(Primitive& mesh, std::span<const std::uint32_t> sources) {
  for_each_attribute(mesh, [&](auto& list) {
    reserve_large(list, list.size() + sources.size());
    for (const std::uint32_t source : sources) list.push_back(list[source]);
  });
}

Indices first_indices(std::size_t count) {
  Indices indices = large_list<std::uint32_t>(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Indices Renumbering::apply(Indices& indices, std::size_t vertex_count) {
  if (new_numbers_.size() < vertex_count) new_numbers_.resize(vertex_count, no_index);
  Indices used;
  reserve_large(used, std::min(vertex_count, indices.size()));
  for (std::uint32_t& index : indices) {
    std::uint32_t& number = new_numbers_[index];
    if (number == no_index) {
      number = used.size();
      used.push_back(index);
    }
    index = number;
  }
  for (const std::uint32_t index : used) new_numbers_[index] = no_index;
  return used;
}

void drop_unused_vertices(Primitive& mesh) {
  if (mesh.indices.empty() && mesh.topology != Topology::triangles) return;
  keep_vertices(mesh, Renumbering().apply(mesh.indices, mesh.positions.size()));
}

}  // namespace rc::models
