#pragma once

#include <array>
#include <queue>
#include <span>
#include <vector>

#include "models/meshes/primitive.h"

namespace rc::models {

// Cuts polygons into triangles, an ear at a time and the smallest ear first. Corners may lie in
// line or be repeated, and a polygon may touch itself, as one with a keyhole does. One that crosses
// itself gets some triangles too.
class EarClipper {
 public:
  // The triangles are appended to `indices`, and their flags to `edge_flags`.
  EarClipper(const std::vector<vec3>& positions, Indices& indices,
             std::vector<std::uint8_t>& edge_flags)
      : positions_(positions), indices_(indices), edge_flags_(edge_flags) {}

  void add(std::span<const std::uint32_t> polygon);

 private:
  using Point = glm::dvec2;

  struct Corner {
    Point point;
    std::uint32_t vertex = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    std::uint32_t version = 0;  // of its neighbours; no_index once it is clipped
    bool is_convex = false;
    bool starts_diagonal = false;
  };

  struct Candidate {
    double cost;
    std::uint32_t corner;
    std::uint32_t version;

    bool operator<(const Candidate& other) const {
      return cost != other.cost ? cost > other.cost : corner > other.corner;
    }
  };

  // A node of a k-d tree over the corners that were not convex at the start. Only those can lie in
  // an ear. The node for a range of `tree_` is at the range's middle.
  struct Blocker {
    std::uint32_t corner;
    Point lower;
    Point upper;
    bool is_spent = false;  // every corner in its range has become convex
  };

  void flatten(std::span<const std::uint32_t> polygon);
  void build_tree(std::size_t begin, std::size_t end);
  bool is_blocked(const std::array<Point, 3>& ear, std::size_t begin, std::size_t end);
  void consider(std::uint32_t corner);
  void clip(std::uint32_t corner);
  std::array<Point, 3> ear_at(std::uint32_t corner) const;

  const std::vector<vec3>& positions_;
  Indices& indices_;
  std::vector<std::uint8_t>& edge_flags_;
  std::vector<Corner> corners_;
  std::vector<Blocker> tree_;
  std::priority_queue<Candidate> candidates_;
};

}  // namespace rc::models
