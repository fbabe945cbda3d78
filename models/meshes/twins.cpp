#include <algorithm>

#include "models/meshes/steps.h"
#include "models/meshes/welding.h"

namespace rc::models {
namespace {

// The shoelace formula over hashes of the corners. It is the same from whichever corner a polygon
// starts, and its negative if the polygon runs backwards.
template <class HashOf>
std::uint64_t loop_key(std::span<const std::uint32_t> corners, HashOf hash_of_vertex) {
  const auto scrambled = [](std::uint64_t hash) {
    return (hash ^ hash >> 31) * 0x94D049BB133111EB;
  };
  std::uint64_t key = 0;
  std::uint64_t from = hash_of_vertex(corners.back());
  for (const std::uint32_t corner : corners) {
    const std::uint64_t to = hash_of_vertex(corner);
    key += from * scrambled(to) - to * scrambled(from);
    from = to;
  }
  return key;
}

template <class Visit>
void for_each_polygon(const Primitive& mesh, Visit visit) {
  for (std::size_t first = 0, i = 0; first < mesh.indices.size(); ++i) {
    const std::size_t size = mesh.polygon_sizes.empty() ? 3 : mesh.polygon_sizes[i];
    visit(std::span(&mesh.indices[first], size));
    first += size;
  }
}

std::uint64_t shape_key(const Primitive& mesh, std::span<const std::uint32_t> corners) {
  return loop_key(corners, [&](std::uint32_t i) { return hash_of(mesh.positions[i]); });
}

// The same for a polygon and its reverse, if they look the same.
std::uint64_t look_key(const Primitive& mesh, std::span<const std::uint32_t> corners) {
  std::uint64_t key = mesh.material ? *mesh.material + 1 : 0;
  for (const std::uint32_t i : corners) {
    std::uint64_t hash = hash_of(mesh.positions[i]);
    if (!mesh.uvs.empty()) hash = hash_of(mesh.uvs[i], hash);
    key += mesh.colors.empty() ? hash : hash_of(mesh.colors[i], hash);
  }
  return key;
}

// For each polygon of the meshes, one whose shape is its reverse, or no_index. Empty if none has.
Indices find_reverses(const std::vector<Primitive*>& meshes) {
  std::vector<std::uint64_t> keys;
  for (const Primitive* mesh : meshes) {
    for_each_polygon(*mesh, [&](auto corners) { keys.push_back(shape_key(*mesh, corners)); });
  }
  std::vector<std::uint64_t> either_way(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) either_way[i] = std::min(keys[i], -keys[i]);
  const Indices firsts = first_equal(either_way);
  Indices reverses;
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    const std::uint32_t first = firsts[i];
    if (keys[first] == keys[i]) continue;
    reverses.resize(keys.size(), no_index);
    reverses[i] = first;
    reverses[first] = i;
  }
  return reverses;
}

// Takes the polygons that `is_chosen` picks, each asked about once and in order.
template <class IsChosen>
Primitive split_off(Primitive& mesh, IsChosen is_chosen) {
  std::array<Indices, 2> indices;
  std::array<Indices, 2> sizes;
  for_each_polygon(mesh, [&](auto corners) {
    const int side = is_chosen() ? 1 : 0;
    indices[side].insert(indices[side].end(), corners.begin(), corners.end());
    if (!mesh.polygon_sizes.empty()) sizes[side].push_back(corners.size());
  });
  if (indices[1].empty()) return {};
  Primitive chosen = mesh;
  for (const int side : {0, 1}) {
    Primitive& half = side == 0 ? mesh : chosen;
    half.indices = std::move(indices[side]);
    half.polygon_sizes = std::move(sizes[side]);
    drop_unused_vertices(half);
  }
  return chosen;
}

}  // namespace

void separate_twins(std::vector<Primitive>& primitives,
                    const std::function<bool(const Primitive&)>& shows_its_back) {
  std::vector<Primitive*> meshes;
  for (Primitive& mesh : primitives) {
    if (mesh.topology == Topology::triangles && shows_its_back(mesh)) meshes.push_back(&mesh);
  }
  const auto may_look_different = [&](const Primitive* mesh) {
    return mesh->material != meshes[0]->material || !mesh->colors.empty() ||
           (mesh->material && !mesh->uvs.empty());
  };
  if (std::ranges::none_of(meshes, may_look_different)) return;
  const Indices reverses = find_reverses(meshes);
  if (reverses.empty()) return;

  std::vector<std::uint64_t> looks;
  for (const Primitive* mesh : meshes) {
    for_each_polygon(*mesh, [&](auto corners) { looks.push_back(look_key(*mesh, corners)); });
  }
  std::vector<Primitive> separated;
  std::size_t polygon = 0;
  for (Primitive& mesh : primitives) {
    Primitive twins;
    if (mesh.topology == Topology::triangles && shows_its_back(mesh)) {
      twins = split_off(mesh, [&] {
        const std::size_t i = polygon++;
        return reverses[i] != no_index && looks[reverses[i]] != looks[i];
      });
      twins.is_twin = true;
    }
    for (Primitive* half : {&mesh, &twins}) {
      if (half->element_count() > 0) separated.push_back(std::move(*half));
    }
  }
  primitives = std::move(separated);
}

}  // namespace rc::models
