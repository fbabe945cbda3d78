// A mesh of one material, on its way from a reader to a part of a model.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/large_pages.h"
#include "frame/mesh.h"

namespace rc::models {

using Indices = std::vector<std::uint32_t>;

inline constexpr std::uint32_t no_index = -1;

// Four of the joints that move a vertex, by their places in its skin.
struct Influences {
  std::array<std::uint32_t, 4> joints{};
  vec4 weights{0};

  bool operator==(const Influences&) const = default;
};

// Offsets. Like an attribute, each is empty or has an entry for each vertex.
struct MorphTarget {
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  std::vector<vec3> tangents;
  std::vector<vec2> uvs;
  std::vector<vec2> uvs2;
  std::vector<vec4> colors;  // in linear light
};

struct Deformation {
  std::vector<std::vector<Influences>> influences;  // one list for every four joints
  std::vector<MorphTarget> targets;
  bool has_computed_normals = false;  // which must be computed again after a morph
  bool is_faceted = false;            // and then after a skin has bent it, too
  bool has_srgb_colors = false;       // unlike its targets
};

// Its topology is triangles, lines or points. A zero normal is one that the file lacks.
struct Primitive : MeshData {
  std::string name;
  std::optional<std::size_t> material;
  std::optional<std::uint32_t> node;  // one that only names it, under the node that places it
  bool is_twin = false;               // another primitive draws its back
  bool is_faceted = false;            // it lacks normals, and each triangle is to have its own
  bool trusts_normals = false;        // even those that point behind their face

  // Until it is triangulated, `indices` holds polygons of these sizes. Empty for triangles.
  Indices polygon_sizes;

  Deformation deformation;

  // Triangles, lines or points.
  std::int64_t element_count() const;

  Bounds bounds() const;  // of all its vertices, of which it has some

  // Turns a triangle over.
  void flip(std::size_t triangle);
};

// Calls visit(list) for everything that has an entry for each vertex.
template <class SomePrimitive, class Visit>
void for_each_attribute(SomePrimitive& mesh, Visit visit) {
  const auto visit_all = [&](auto&... lists) { ((lists.empty() ? void() : visit(lists)), ...); };
  visit_all(mesh.positions, mesh.normals, mesh.uvs, mesh.uvs2, mesh.colors, mesh.tangents);
  for (auto& list : mesh.deformation.influences) visit_all(list);
  for (auto& target : mesh.deformation.targets) {
    visit_all(target.positions, target.normals, target.tangents, target.uvs, target.uvs2,
              target.colors);
  }
}

// On huge pages. First touching small ones would take as long as reading the file.
template <class T>
void reserve_large(std::vector<T>& list, std::size_t count) {
  list.reserve(count);
  prefer_huge_pages(list.data(), count * sizeof(T));
}

// Of zeros. Inlined, the filling is one memset.
template <class T>
[[gnu::flatten]] std::vector<T> large_list(std::size_t count) {
  std::vector<T> list;
  reserve_large(list, count);
  list.resize(count);
  return list;
}

// 0, 1, 2 and so on.
Indices first_indices(std::size_t count);

// Vertex i becomes a copy of vertex sources[i]. The indices are the caller's to mend.
void keep_vertices(Primitive& mesh, std::span<const std::uint32_t> sources);
void append_vertices(Primitive& mesh, std::span<const std::uint32_t> sources);

// Numbers vertices in the order of their first use, in a time that depends only on the indices.
class Renumbering {
 public:
  // Returns the old number of each vertex that is used. All are less than `vertex_count`.
  Indices apply(Indices& indices, std::size_t vertex_count);

 private:
  Indices new_numbers_;
};

void drop_unused_vertices(Primitive& mesh);

}  // namespace rc::models
