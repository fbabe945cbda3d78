#include "models/meshes/primitive.h"

#include <sys/mman.h>

#include <algorithm>
#include <memory>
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

void prefer_huge_pages(void* data, std::size_t bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  if (std::align(huge_page, huge_page, data, bytes) != nullptr) {
    madvise(data, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
}

void keep_vertices(Primitive& mesh, std::span<const std::uint32_t> sources) {
  for_each_attribute(mesh, [&]<class T>(std::vector<T>& list) {
    std::vector<T> kept;
    reserve_large(kept, sources.size());
    for (const std::uint32_t source : sources) kept.push_back(list[source]);
    list = std::move(kept);
  });
}

void append_vertices(Primitive& mesh, std::span<const std::uint32_t> sources) {
  for_each_attribute(mesh, [&](auto& list) {
    list.reserve(list.size() + sources.size());
    for (const std::uint32_t source : sources) list.push_back(list[source]);
  });
}

Indices Renumbering::apply(Indices& indices, std::size_t vertex_count) {
  if (new_numbers_.size() < vertex_count) new_numbers_.resize(vertex_count, no_index);
  Indices used;
  used.reserve(std::min(vertex_count, indices.size()));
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
