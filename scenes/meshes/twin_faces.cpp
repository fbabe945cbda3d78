// Twins need not be split into the same triangles, but they have a corner in common, where their
// normals are opposite.
#include "scenes/meshes/twin_faces.h"

#include <algorithm>
#include <bit>
#include <set>

#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

std::uint64_t mixed_with(std::uint64_t hash, const vec3& vector) {
  for (int i = 0; i < 3; ++i) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(vector[i] + 0.0F)) * 0x9E3779B97F4A7C15;  // -0 is 0
    hash ^= hash >> 32;
  }
  return hash;
}

// An open-addressed set of hashes, which takes no more once it is half full.
class CornerSet {
 public:
  explicit CornerSet(std::size_t most) : slots_(std::bit_ceil(2 * most + 2)) {}

  bool contains(std::uint64_t hash) { return slot_of(hash) != 0; }
  void insert(std::uint64_t hash) {
    if (2 * count_ >= slots_.size() || contains(hash)) return;
    slot_of(hash) = hash;
    ++count_;
  }

 private:
  std::uint64_t& slot_of(std::uint64_t hash) {
    std::size_t i = hash & (slots_.size() - 1);
    while (slots_[i] != 0 && slots_[i] != hash) i = (i + 1) & (slots_.size() - 1);
    return slots_[i];
  }

  std::vector<std::uint64_t> slots_;
  std::size_t count_ = 0;
};

}  // namespace

bool has_twin_faces(const ModelGeometry& model) {
  std::set<const Mesh*> known;
  std::vector<const Mesh*> meshes;
  std::size_t corners = 0;
  for (const ModelGeometry::Part& part : model.parts) {
    if (part.mesh->triangle_count() == 0 || !part.material->double_sided) continue;
    if (!known.insert(part.mesh.get()).second) continue;
    meshes.push_back(part.mesh.get());
    corners += part.mesh->indices.size();
  }
  // The sample is chosen by position, so that it has both of two twins or neither.
  const std::size_t one_in = std::bit_ceil(corners / 200'000 + 1);
  CornerSet seen(corners / one_in);
  for (const Mesh* mesh : meshes) {
    std::vector<std::uint8_t> is_sampled(mesh->positions.size());
    std::ranges::transform(mesh->positions, is_sampled.begin(), [&](const vec3& position) {
      return (mixed_with(1, position) & (one_in - 1)) == 0;
    });
    for (std::size_t i = 0; i < mesh->indices.size(); ++i) {
      if (is_sampled[mesh->indices[i]] == 0) continue;
      const auto corner = [&](int k) {
        return dvec3(mesh->positions[mesh->indices[i / 3 * 3 + k]]);
      };
      const dvec3 normal = unit_or(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), {});
      const vec3 rounded = glm::ivec3(normal * 1000.5);
      if (rounded == vec3(0)) continue;
      const std::uint64_t place = mixed_with(2, mesh->positions[mesh->indices[i]]);
      if (seen.contains(mixed_with(place, -rounded))) return true;
      seen.insert(mixed_with(place, rounded));
    }
  }
  return false;
}

}  // namespace rc
