// Vertices are welded by position, across parts, so that a seam of UVs, normals or materials is no
// edge. A face at an edge is known by its wing, the way from the edge into it: files wind their
// faces too carelessly for normals, and twin faces then need no case of their own.
#include "scenes/meshes/edge_lines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

#include "models/meshes/welding.h"
#include "scenes/box.h"
#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

constexpr int weld_bits = 20;  // points are one if they share a cell of a grid this fine

struct WeldedFace {
  std::array<std::uint32_t, 3> corners;
  std::uint32_t triangle = 0;  // counted through all the parts
  std::uint8_t edge_flags = 7;
  std::int8_t long_side = -1;  // of a sliver: three points in line, which mend a T-junction
};

struct Welded {
  std::vector<dvec3> points;
  std::vector<WeldedFace> faces;
};

// Side k of a face runs from its corner k to the next.
struct FaceSide {
  std::uint64_t ends;  // the lower point's number, and then the higher one's
  std::uint32_t face;
  std::uint32_t side;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes its 0 for a pointer
  auto operator<=>(const FaceSide&) const = default;
};

// For each point, the first that shares its cell.
std::vector<std::uint32_t> first_in_cell(const std::vector<dvec3>& points, const Box& box,
                                         double cell) {
  std::vector<std::uint64_t> cells(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec<3, std::uint64_t> at((points[i] - box.lower) / cell + 0.5);
    cells[i] = (at.x << (weld_bits + 1) | at.y) << (weld_bits + 1) | at.z;
  }
  return models::first_equal(cells);
}

void mark_if_sliver(WeldedFace& face, const std::vector<dvec3>& points, double thinnest) {
  std::array<dvec3, 3> sides;
  for (int k = 0; k < 3; ++k)
    sides[k] = points[face.corners[(k + 1) % 3]] - points[face.corners[k]];
  const auto* longest =
      std::ranges::max_element(sides, {}, [](const dvec3& s) { return glm::dot(s, s); });
  if (glm::length(glm::cross(sides[0], sides[1])) < thinnest * glm::length(*longest)) {
    face.long_side = static_cast<std::int8_t>(longest - sides.data());
  }
}

std::uint8_t edge_flags_of(const Mesh& mesh, std::size_t triangle, bool is_grid) {
  if (is_grid) return triangle % 2 == 0 ? 0b011 : 0b110;
  return mesh.edge_flags.empty() ? 0b111 : mesh.edge_flags[triangle];
}

Welded weld(const MeshAsset& model, const ModelGeometry::Moment* moment) {
  Welded welded;
  Box box;
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    const ModelGeometry::Part& part = model.parts[i];
    const Mesh& mesh = moment != nullptr ? *moment->parts[i].mesh : *part.mesh;
    const dmat4& transform = moment != nullptr ? moment->parts[i].transform : part.transform;
    if (mesh.triangle_count() == 0) continue;
    const auto base = static_cast<std::uint32_t>(welded.points.size());
    for (const vec3& point : mesh.positions)
      box.add(welded.points.emplace_back(transform * dvec4(point, 1)));
    for (std::size_t t = 0; t < mesh.triangle_count(); ++t) {
      const std::uint32_t* index = &mesh.indices[3 * t];
      welded.faces.push_back({{base + index[0], base + index[1], base + index[2]},
                              static_cast<std::uint32_t>(welded.faces.size()),
                              edge_flags_of(mesh, t, model.is_grid)});
    }
  }
  const double cell = std::ldexp(std::max({box.size().x, box.size().y, box.size().z}), -weld_bits);
  if (!std::isnormal(cell)) return {};
  const std::vector<std::uint32_t> firsts = first_in_cell(welded.points, box, cell);
  for (WeldedFace& face : welded.faces) {
    for (std::uint32_t& corner : face.corners) corner = firsts[corner];
    mark_if_sliver(face, welded.points, cell);
  }
  std::erase_if(welded.faces, [](const WeldedFace& face) {
    const auto [a, b, c] = face.corners;
    return a == b || b == c || c == a;
  });
  return welded;
}

// The sides of all faces, with those of one edge together.
std::vector<FaceSide> sides_by_edge(const std::vector<WeldedFace>& faces) {
  std::vector<FaceSide> sides;
  sides.reserve(3 * faces.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    for (std::uint32_t k = 0; k < 3; ++k) {
      const auto [low, high] =
          std::minmax(faces[face].corners[k], faces[face].corners[(k + 1) % 3]);
      sides.push_back({std::uint64_t{low} << 32 | high, face, k});
    }
  }
  std::ranges::sort(sides);
  return sides;
}

template <class Visit>
void for_each_edge(const std::vector<FaceSide>& sides, Visit visit) {
  for (auto first = sides.begin(); first != sides.end();) {
    const auto end = std::find_if(first, sides.end(),
                                  [&](const FaceSide& side) { return side.ends != first->ends; });
    visit(std::span(first, end));
    first = end;
  }
}

class EdgeJudge {
 public:
  EdgeJudge(const Welded& welded, const std::vector<FaceSide>& sides, double angle)
      : welded_(welded), shows_all_(angle == 0), least_cosine_(cos_degrees(angle) - 1e-6) {
    for_each_edge(sides, [&](std::span<const FaceSide> edge) {
      if (edge.size() != 2) return;
      for (int i = 0; i < 2; ++i) {
        if (is_long_side(edge[i])) stand_ins_[edge[i].face] = edge[1 - i];
      }
    });
  }

  bool shows(std::span<const FaceSide> edge) const {
    if (shows_all_) {
      return std::ranges::any_of(edge, [&](const FaceSide& side) {
        return (welded_.faces[side.face].edge_flags >> side.side & 1) != 0;
      });
    }
    if (std::ranges::any_of(edge, [&](const FaceSide& side) { return is_long_side(side); })) {
      return false;  // the sliver's other two sides cover it
    }
    const dvec3 first = wing(edge[0]);
    bool goes_on = false;
    for (const FaceSide& side : edge.subspan(1)) {
      const double cosine = glm::dot(first, wing(side));
      if (-cosine >= least_cosine_) {
        goes_on = true;
      } else if (cosine < 1 - 1e-6) {  // else it is the first face's twin
        return true;
      }
    }
    return !goes_on;
  }

 private:
  bool is_long_side(const FaceSide& side) const {
    return welded_.faces[side.face].long_side == static_cast<int>(side.side);
  }

  // A sliver has no wing, and takes that of the face across its long side.
  dvec3 wing(FaceSide side) const {
    for (int steps = 0; steps < 64 && stand_ins_.contains(side.face); ++steps)
      side = stand_ins_.at(side.face);
    const auto corner = [&](std::uint32_t k) {
      return welded_.points[welded_.faces[side.face].corners[(side.side + k) % 3]];
    };
    const dvec3 along = corner(1) - corner(0);
    return unit_or(glm::cross(glm::cross(along, corner(2) - corner(0)), along), dvec3(0));
  }

  const Welded& welded_;
  bool shows_all_;
  double least_cosine_;
  std::map<std::uint32_t, FaceSide> stand_ins_;
};

// Calls visit(side) with one side of each edge that shows.
template <class Visit>
void for_each_shown_edge(const Welded& welded, double angle, Visit visit) {
  const std::vector<FaceSide> sides = sides_by_edge(welded.faces);
  const EdgeJudge judge(welded, sides, angle);
  for_each_edge(sides, [&](std::span<const FaceSide> edge) {
    if (judge.shows(edge)) visit(edge[0]);
  });
}

}  // namespace

MeshHandle edge_lines(const MeshAsset& model, double angle, const ModelGeometry::Moment* moment) {
  const Welded welded = weld(model, moment);
  MeshData lines{.topology = Topology::lines};
  for_each_shown_edge(welded, angle, [&](const FaceSide& edge) {
    lines.positions.emplace_back(welded.points[edge.ends >> 32]);
    lines.positions.emplace_back(welded.points[edge.ends & 0xFFFFFFFF]);
  });
  return lines.positions.empty() ? nullptr : make_mesh(std::move(lines));
}

EdgeCorners edge_corners(const MeshAsset& model, double angle,
                         const ModelGeometry::Moment* moment) {
  std::vector<std::uint32_t> starts{0};
  for (const ModelGeometry::Part& part : model.parts)
    starts.push_back(starts.back() + part.mesh->triangle_count());
  const Welded welded = weld(model, moment);
  EdgeCorners corners(model.parts.size());
  for_each_shown_edge(welded, angle, [&](const FaceSide& edge) {
    const std::uint32_t triangle = welded.faces[edge.face].triangle;
    const auto start = std::ranges::upper_bound(starts, triangle) - 1;
    for (const std::uint32_t corner : {edge.side, (edge.side + 1) % 3})
      corners[start - starts.begin()].push_back(3 * (triangle - *start) + corner);
  });
  return corners;
}

}  // namespace rc
