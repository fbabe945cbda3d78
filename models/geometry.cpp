#include "models/geometry.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <numeric>

namespace rc::models {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr double crease_cosine = 0.766;  // faces that meet at more than 40 degrees keep their edge

// For each item, the first one whose key has the same bits. Linear time.
template <class KeyOf>
Indices first_equal(std::size_t count, KeyOf key_of) {
  using Words = std::array<std::uint32_t, sizeof(key_of(0)) / 4>;
  const auto words_of = [&](std::size_t i) { return std::bit_cast<Words>(key_of(i)); };
  constexpr std::uint32_t vacant = -1;
  Indices table(std::bit_ceil(count + count / 2 + 1), vacant);
  Indices first(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Words key = words_of(i);
    std::uint64_t hash = 0;
    for (const std::uint32_t word : key) hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15, 29);
    std::size_t slot = hash & (table.size() - 1);
    while (table[slot] != vacant && words_of(table[slot]) != key) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] == vacant) table[slot] = i;
    first[i] = table[slot];
  }
  return first;
}

dvec3 unit_or_zero(const dvec3& v) {
  const double length = glm::length(v);
  return length > 0 ? v / length : dvec3(0);
}

// Within 7e-5 (Abramowitz and Stegun, 4.4.45), which is plenty for a weight.
double angle_between(const dvec3& a, const dvec3& b) {
  const double cosine = glm::dot(unit_or_zero(a), unit_or_zero(b));
  const double x = std::min(std::abs(cosine), 1.0);
  const double acute =
      std::sqrt(1 - x) * (1.5707288 + x * (-0.2121144 + x * (0.0742610 - x * 0.0187293)));
  return cosine >= 0 ? acute : std::numbers::pi - acute;
}

std::size_t next_corner(std::size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t root = find(a);
    parents_[find(b)] = root;
  }

 private:
  Indices parents_;
};

// Corners at one point share a set if smooth edges lead from the face of one to that of the other.
DisjointSets smooth_fans(const MeshData& mesh, const std::vector<vec3>& face_normals) {
  // Adding zero makes -0 and +0 the same point.
  const Indices points =
      first_equal(mesh.positions.size(), [&](std::size_t i) { return mesh.positions[i] + 0.0F; });
  const auto point_at = [&](std::size_t corner) { return points[mesh.indices[corner]]; };
  // An edge runs from a corner to the next. A neighbour that faces the same way runs it backwards.
  const std::size_t count = mesh.indices.size();
  const Indices twins = first_equal(2 * count, [&](std::size_t i) {
    const std::size_t corner = i < count ? i : i - count;
    const std::array edge{point_at(corner), point_at(next_corner(corner))};
    return i < count ? edge : std::array{edge[1], edge[0]};
  });
  DisjointSets fans(count);
  for (std::size_t corner = 0; corner < count; ++corner) {
    const std::size_t twin = twins[count + corner];
    if (twin >= count ||
        glm::dot(face_normals[corner / 3], face_normals[twin / 3]) < crease_cosine) {
      continue;
    }
    fans.join(corner, next_corner(twin));
    fans.join(next_corner(corner), twin);
  }
  return fans;
}

// Each face counts by its angle at the corner, so it doesn't matter how polygons were split.
std::vector<vec3> smooth_corner_normals(const MeshData& mesh) {
  const std::size_t count = mesh.indices.size();
  const auto edge_from = [&](std::size_t corner) {
    return dvec3(mesh.positions[mesh.indices[next_corner(corner)]]) -
           dvec3(mesh.positions[mesh.indices[corner]]);
  };
  std::vector<vec3> face_normals(count / 3);
  for (std::size_t i = 0; i < count; i += 3) {
    face_normals[i / 3] = unit_or_zero(glm::cross(edge_from(i), edge_from(i + 1)));
  }
  DisjointSets fans = smooth_fans(mesh, face_normals);
  std::vector<vec3> sums(count, vec3(0));
  for (std::size_t i = 0; i < count; ++i) {
    const double angle = angle_between(edge_from(i), -edge_from(next_corner(next_corner(i))));
    sums[fans.find(i)] += face_normals[i / 3] * static_cast<float>(angle);
  }
  std::vector<vec3> normals(count);
  for (std::size_t i = 0; i < count; ++i) {
    const vec3 normal = unit_or_zero(sums[fans.find(i)]);
    normals[i] = normal != vec3(0) ? normal : vec3(0, 0, 1);
  }
  return normals;
}

struct Vertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec4 color;
};

}  // namespace

dvec3 origin_of(const std::vector<dvec3>& points) {
  if (points.empty()) return dvec3(0);
  dvec3 lower = points[0];
  dvec3 upper = points[0];
  for (const dvec3& point : points) {
    lower = glm::min(lower, point);
    upper = glm::max(upper, point);
  }
  const dvec3 centre = (lower + upper) / 2.0;
  return glm::length(centre) > 16 * glm::distance(lower, upper) ? centre : dvec3(0);
}

void transform_mesh(MeshData& mesh, const dmat4& transform) {
  for (vec3& position : mesh.positions) position = transform * dvec4(position, 1);
  // The cofactors are the inverse transpose times the determinant, and exist even without it.
  const glm::dmat3 linear(transform);
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const bool mirrors = glm::dot(linear[0], cofactors[0]) < 0;
  for (vec3& normal : mesh.normals) {
    const dvec3 turned = cofactors * dvec3(mirrors ? -normal : normal);
    normal = is_finite(turned) ? unit_or_zero(turned) : dvec3(0);
  }
  for (std::size_t i = 0; mirrors && i < mesh.indices.size(); i += 3) {
    std::swap(mesh.indices[i], mesh.indices[i + 1]);
  }
}

MeshData with_normals_and_welded(const MeshData& mesh) {
  const auto lacks_normal = [&](std::uint32_t index) {
    return mesh.normals.empty() || mesh.normals[index] == vec3(0);
  };
  const std::vector<vec3> computed = std::ranges::any_of(mesh.indices, lacks_normal)
                                         ? smooth_corner_normals(mesh)
                                         : std::vector<vec3>();
  const auto vertex_at = [&](std::size_t corner) {
    const std::uint32_t i = mesh.indices[corner];
    return Vertex{mesh.positions[i], (lacks_normal(i) ? computed[corner] : mesh.normals[i]) + 0.0F,
                  mesh.uvs.empty() ? vec2(0) : mesh.uvs[i],
                  mesh.colors.empty() ? vec4(0) : mesh.colors[i]};
  };
  MeshData welded{.indices = first_equal(mesh.indices.size(), vertex_at)};
  for (std::size_t corner = 0; corner < welded.indices.size(); ++corner) {
    std::uint32_t& index = welded.indices[corner];
    if (index != corner) {
      index = welded.indices[index];
      continue;
    }
    index = welded.positions.size();
    const Vertex vertex = vertex_at(corner);
    welded.positions.push_back(vertex.position);
    welded.normals.push_back(vertex.normal);
    if (!mesh.uvs.empty()) welded.uvs.push_back(vertex.uv);
    if (!mesh.colors.empty()) welded.colors.push_back(vertex.color);
  }
  return welded;
}

}  // namespace rc::models
