#include "models/meshes/welding.h"

#include <algorithm>

namespace rc::models {
namespace {

// The table is too large for the cache, so slots are fetched a batch ahead of their use.
template <class HashAt, class AreEqual>
Indices first_equal_items(std::size_t count, HashAt hash_at, AreEqual are_equal) {
  IndexSet seen(count);
  Indices first = large_list<std::uint32_t>(count);
  std::array<std::uint64_t, 32> hashes{};
  for (std::size_t start = 0; start < count; start += hashes.size()) {
    const std::size_t end = std::min(count, start + hashes.size());
    for (std::size_t i = start; i < end; ++i) seen.prefetch(hashes[i - start] = hash_at(i));
    for (std::size_t i = start; i < end; ++i) {
      first[i] = seen.find_or_add(hashes[i - start], i,
                                  [&](std::uint32_t other) { return are_equal(i, other); });
    }
  }
  return first;
}

}  // namespace

Indices first_equal(const std::vector<vec3>& positions) {
  return first_equal_items(
      positions.size(), [&](std::size_t i) { return hash_of(positions[i]); },
      [&](std::size_t a, std::size_t b) { return positions[a] == positions[b]; });
}

void weld(Primitive& mesh) {
  const auto hash_at = [&](std::size_t i) {
    std::uint64_t hash = hash_of(mesh.positions[i]);
    if (!mesh.normals.empty()) hash ^= hash_of(mesh.normals[i], 1);
    if (!mesh.uvs.empty()) hash ^= hash_of(mesh.uvs[i], 2);
    if (!mesh.uvs2.empty()) hash ^= hash_of(mesh.uvs2[i], 3);
    if (!mesh.colors.empty()) hash ^= hash_of(mesh.colors[i], 4);
    if (!mesh.tangents.empty()) hash ^= hash_of(mesh.tangents[i], 5);
    return hash;
  };
  const auto are_equal = [&](std::size_t a, std::size_t b) {
    bool equal = true;
    for_each_attribute(mesh, [&](const auto& list) { equal = equal && list[a] == list[b]; });
    return equal;
  };
  Indices numbers = first_equal_items(mesh.positions.size(), hash_at, are_equal);
  Indices kept;
  kept.reserve(numbers.size());
  for (std::uint32_t i = 0; i < numbers.size(); ++i) {
    const bool is_first = numbers[i] == i;
    numbers[i] = is_first ? kept.size() : numbers[numbers[i]];
    if (is_first) kept.push_back(i);
  }
  if (kept.size() == numbers.size()) return;
  for (std::uint32_t& index : mesh.indices) index = numbers[index];
  keep_vertices(mesh, kept);
}

}  // namespace rc::models
