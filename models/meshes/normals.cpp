// Normals for a mesh that lacks them. The corners at a point form fans, which end at creases, and
// each fan has one normal.
#include <algorithm>
#include <array>
#include <numeric>

#include "models/meshes/faces.h"
#include "models/meshes/steps.h"
#include "models/meshes/welding.h"
#include "models/parallel.h"

namespace rc::models {
namespace {

constexpr double crease_cosine = 0.766;  // faces that meet at more than 40 degrees keep their edge

bool is_crease(const vec3& a, const vec3& b) { return glm::dot(a, b) < crease_cosine; }

inline vec3 normal_along(const dvec3& sum) {
  const vec3 normal = unit_or_zero(sum);
  return normal != vec3(0) ? normal + 0.0F : vec3(0, 0, 1);
}

// The corners at each point, in order. A point goes by the first vertex that lies there.
struct CornersByPoint {
  Indices points;  // of each vertex
  Indices starts;
  LargeVector<std::uint32_t> corners;

  explicit CornersByPoint(const MeshData& mesh)
      : points(first_equal(mesh.positions)),
        starts(points.size() + 1),
        corners(mesh.indices.size()) {
    for (const std::uint32_t index : mesh.indices) ++starts[points[index]];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t i = corners.size(); i-- > 0;) corners[--starts[points[mesh.indices[i]]]] = i;
  }
};

// The corners at one point.
class Fans {
 public:
  struct Corner {
    std::uint32_t number;
    std::uint32_t next;  // the points at the other ends of its two edges
    std::uint32_t previous;
    std::uint32_t fan;  // a disjoint-set forest
    vec3 face_normal;
    vec3 sum{0};
  };
  std::vector<Corner> corners;

  std::uint32_t fan_of(std::uint32_t i) {
    while (corners[i].fan != i) i = corners[i].fan = corners[corners[i].fan].fan;
    return i;
  }

  // A neighbour that faces the same way runs an edge backwards. Of several, the first counts.
  void join_across_smooth_edges() {
    if (corners.size() <= 16 && join_if_manifold()) return;
    join_sorted(&Corner::next, &Corner::previous);
    join_sorted(&Corner::previous, &Corner::next);
  }

 private:
  void join(std::uint32_t a, std::uint32_t b) {
    if (is_crease(corners[a].face_normal, corners[b].face_normal)) return;
    const std::uint32_t fan = fan_of(a);
    corners[fan_of(b)].fan = fan;
  }

  bool join_if_manifold() {
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      std::uint32_t matches = 0;
      std::uint32_t neighbour = 0;
      for (std::uint32_t j = 0; j < corners.size(); ++j) {
        const std::uint32_t is_match = corners[j].previous == corners[i].next ? 1 : 0;
        matches += is_match;
        neighbour += is_match * j;
      }
      if (matches > 1) return false;
      if (matches == 1) join(i, neighbour);
    }
    return true;
  }

  void join_sorted(std::uint32_t Corner::*own, std::uint32_t Corner::*theirs) {
    sorted_.clear();
    for (const Corner& corner : corners) sorted_.emplace_back(corner.*theirs, sorted_.size());
    std::ranges::sort(sorted_);
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const auto found = std::ranges::lower_bound(sorted_, std::pair(corners[i].*own, 0U));
      if (found != sorted_.end() && found->first == corners[i].*own) join(i, found->second);
    }
  }

  std::vector<std::pair<std::uint32_t, std::uint32_t>> sorted_;
};

// The first fan that reaches a vertex gives it its normal. The others need copies of it.
struct Copies {
  Indices sources;
  std::vector<vec3> normals;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> corners;  // each with its copy
};

class Smoother {
 public:
  Smoother(Primitive& mesh, const CornersByPoint& index, const LargeVector<Face>& faces)
      : mesh_(mesh), index_(index), faces_(faces) {}

  void smooth(std::size_t point, Copies& copies) {
    const std::span numbers(index_.corners.data() + index_.starts[point],
                            index_.corners.data() + index_.starts[point + 1]);
    if (numbers.empty() || smooth_as_one_fan(numbers)) return;
    find_fans(numbers);
    std::vector<Fans::Corner>& corners = fans_.corners;
    lacking_.clear();
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t number = corners[i].number;
      corners[fans_.fan_of(i)].sum +=
          corners[i].face_normal * faces_[number / 3].angles[number % 3];
      if (mesh_.normals[mesh_.indices[number]] == vec3(0)) lacking_.push_back(i);
    }
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      if (corners[i].fan == i) corners[i].sum = normal_along(corners[i].sum);
    }
    const std::size_t first_copy = copies.sources.size();
    for (const std::uint32_t i : lacking_) {
      assign(corners[i].number, corners[fans_.fan_of(i)].sum, first_copy, copies);
    }
  }

 private:
  // The point that lies `steps` corners further round a corner's triangle.
  std::uint32_t point_after(std::uint32_t corner, std::uint32_t steps) const {
    return index_.points[mesh_.indices[corner / 3 * 3 + (corner + steps) % 3]];
  }

  // Most points are inside a smooth surface, where a walk from edge to edge meets every corner.
  bool smooth_as_one_fan(std::span<const std::uint32_t> numbers) {
    std::array<std::uint32_t, 8> next;
    std::array<std::uint32_t, 8> previous;
    std::array<const Face*, 8> faces;
    const std::size_t count = numbers.size();
    if (count > next.size()) return false;
    vec3 sum(0);
    for (std::size_t i = 0; i < count; ++i) {
      next[i] = point_after(numbers[i], 1);
      previous[i] = point_after(numbers[i], 2);
      faces[i] = &faces_[numbers[i] / 3];
      sum += faces[i]->normal * faces[i]->angles[numbers[i] % 3];
    }
    unsigned met = 1;
    for (std::size_t step = 1, from = 0; step < count; ++step) {
      std::size_t to = count;
      for (std::size_t i = count; i-- > 0;) to = previous[i] == next[from] ? i : to;
      if (to == count || is_crease(faces[from]->normal, faces[to]->normal)) return false;
      met |= 1U << (from = to);
    }
    if (met + 1 != 1U << count) return false;
    const vec3 normal = normal_along(sum);
    std::uint32_t done = no_index;
    for (const std::uint32_t number : numbers) {
      const std::uint32_t vertex = mesh_.indices[number];
      if (vertex != done && mesh_.normals[vertex] == vec3(0)) mesh_.normals[vertex] = normal;
      done = vertex;
    }
    return true;
  }

  void find_fans(std::span<const std::uint32_t> numbers) {
    fans_.corners.resize(numbers.size());
    for (std::uint32_t i = 0; i < numbers.size(); ++i) {
      fans_.corners[i] = {numbers[i], point_after(numbers[i], 1), point_after(numbers[i], 2), i,
                          faces_[numbers[i] / 3].normal};
    }
    fans_.join_across_smooth_edges();
  }

  void assign(std::uint32_t corner, const vec3& normal, std::size_t first_copy, Copies& copies) {
    const std::uint32_t vertex = mesh_.indices[corner];
    if (mesh_.normals[vertex] == vec3(0)) mesh_.normals[vertex] = normal;
    if (mesh_.normals[vertex] == normal) return;
    const std::size_t count = copies.sources.size();
    std::size_t copy = count - std::min<std::size_t>(count - first_copy, 8);
    while (copy < count && (copies.sources[copy] != vertex || copies.normals[copy] != normal))
      ++copy;
    if (copy == count) {
      copies.sources.push_back(vertex);
      copies.normals.push_back(normal);
    }
    copies.corners.emplace_back(corner, copy);
  }

  Primitive& mesh_;
  const CornersByPoint& index_;
  const LargeVector<Face>& faces_;
  Fans fans_;
  Indices lacking_;
};

std::vector<Copies> smooth_all_points(Primitive& mesh) {
  std::optional<CornersByPoint> index;
  LargeVector<Face> faces;
  const auto prepare = [&](std::size_t job) {
    job == 0 ? void(index.emplace(mesh)) : void(faces = faces_of(mesh));
  };
  if (piece_count(mesh.indices.size()) > 1) {
    side_by_side(2, prepare);
  } else {
    prepare(0);
    prepare(1);
  }
  std::vector<Copies> copies(piece_count(mesh.positions.size()));
  in_pieces(mesh.positions.size(), [&](Piece piece) {
    Smoother smoother(mesh, *index, faces);
    for (std::size_t i = piece.begin; i < piece.end; ++i) smoother.smooth(i, copies[piece.number]);
  });
  return copies;
}

void add_facet_normals(Primitive& mesh) {
  keep_vertices(mesh, mesh.indices);
  mesh.indices = first_indices(mesh.indices.size());
  mesh.normals = large_list<vec3>(mesh.indices.size());
  mesh.deformation.is_faceted = true;
  in_pieces(mesh.triangle_count(), [&](Piece piece) {
    for (std::size_t i = 3 * piece.begin; i < 3 * piece.end; i += 3) {
      const dvec3 first = mesh.positions[i];
      const dvec3 facing =
          glm::cross(dvec3(mesh.positions[i + 1]) - first, dvec3(mesh.positions[i + 2]) - first);
      std::fill_n(&mesh.normals[i], 3, normal_along(facing));
    }
  });
}

}  // namespace

void add_missing_normals(Primitive& mesh) {
  if (mesh.normals.empty()) mesh.trusts_normals = true;  // they will follow the winding
  if (mesh.is_faceted) return add_facet_normals(mesh);
  if (mesh.normals.empty()) mesh.normals = large_list<vec3>(mesh.positions.size());
  if (std::ranges::find(mesh.normals, vec3(0)) == mesh.normals.end()) return;
  const std::vector<Copies> pieces = smooth_all_points(mesh);
  Indices sources;
  for (const Copies& copies : pieces) {
    sources.insert(sources.end(), copies.sources.begin(), copies.sources.end());
  }
  std::size_t first = mesh.positions.size();
  append_vertices(mesh, sources);
  for (const Copies& copies : pieces) {
    std::ranges::copy(copies.normals, mesh.normals.data() + first);
    for (const auto& [corner, copy] : copies.corners) mesh.indices[corner] = first + copy;
    first += copies.sources.size();
  }
}

}  // namespace rc::models
