#include "models/meshes/ear_clipping.h"

#include <algorithm>

namespace rc::models {
namespace {

// Positive for a left turn. The coordinates were floats, so its sign is all but always exact.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool misses_box(const std::array<glm::dvec2, 3>& ear, const glm::dvec2& lower,
                const glm::dvec2& upper) {
  const glm::dvec2 least = glm::min(ear[0], glm::min(ear[1], ear[2]));
  const glm::dvec2 most = glm::max(ear[0], glm::max(ear[1], ear[2]));
  if (least.x > upper.x || least.y > upper.y || most.x < lower.x || most.y < lower.y) return true;
  for (int i = 0; i < 3; ++i) {
    const glm::dvec2& from = ear[i];
    const glm::dvec2& to = ear[(i + 1) % 3];
    const glm::dvec2 leftmost(to.y > from.y ? lower.x : upper.x, to.x > from.x ? upper.y : lower.y);
    if (turn(from, to, leftmost) < 0) return true;
  }
  return false;
}

}  // namespace

// Drops the axis that the polygon faces most, so that it runs counter-clockwise.
void EarClipper::flatten(std::span<const std::uint32_t> polygon) {
  const dvec3 origin = positions_[polygon[0]];
  dvec3 normal(0);
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    normal += glm::cross(dvec3(positions_[polygon[i - 1]]) - origin,
                         dvec3(positions_[polygon[i]]) - origin);
  }
  const dvec3 size = glm::abs(normal);
  const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
  const double sign = normal[axis] < 0 ? -1 : 1;
  corners_.clear();
  for (const std::uint32_t vertex : polygon) {
    const vec3& position = positions_[vertex];
    const Point point(position[(axis + 1) % 3], sign * position[(axis + 2) % 3]);
    if (corners_.empty() || corners_.back().point != point) corners_.push_back({point, vertex});
  }
  if (corners_.back().point == corners_[0].point) corners_.pop_back();
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    corners_[i].next = (i + 1) % corners_.size();
    corners_[corners_[i].next].previous = i;
  }
}

std::array<EarClipper::Point, 3> EarClipper::ear_at(std::uint32_t corner) const {
  const Corner& tip = corners_[corner];
  return {corners_[tip.previous].point, tip.point, corners_[tip.next].point};
}

void EarClipper::build_tree(std::size_t begin, std::size_t end) {
  if (begin == end) return;
  Point lower = corners_[tree_[begin].corner].point;
  Point upper = lower;
  for (std::size_t i = begin; i < end; ++i) {
    lower = glm::min(lower, corners_[tree_[i].corner].point);
    upper = glm::max(upper, corners_[tree_[i].corner].point);
  }
  const int axis = upper.x - lower.x > upper.y - lower.y ? 0 : 1;
  const std::size_t middle = (begin + end) / 2;
  std::nth_element(tree_.data() + begin, tree_.data() + middle, tree_.data() + end,
                   [&](const Blocker& a, const Blocker& b) {
                     return corners_[a.corner].point[axis] < corners_[b.corner].point[axis];
                   });
  tree_[middle].lower = lower;
  tree_[middle].upper = upper;
  build_tree(begin, middle);
  build_tree(middle + 1, end);
}

// A corner on the ear's outline blocks it too: the cut would leave a polygon that touches itself.
bool EarClipper::is_blocked(const std::array<Point, 3>& ear, std::size_t begin, std::size_t end) {
  if (begin == end) return false;
  const std::size_t middle = (begin + end) / 2;
  Blocker& node = tree_[middle];
  if (node.is_spent || misses_box(ear, node.lower, node.upper)) return false;
  if (node.lower == node.upper && std::ranges::count(ear, node.lower) > 0) return false;
  const Corner& corner = corners_[node.corner];
  const bool is_harmless = corner.is_convex || corner.version == no_index;
  if (!is_harmless && !misses_box(ear, corner.point, corner.point) &&
      std::ranges::count(ear, corner.point) == 0) {
    return true;
  }
  if (is_blocked(ear, begin, middle) || is_blocked(ear, middle + 1, end)) return true;
  const auto is_spent = [&](std::size_t from, std::size_t to) {
    return from == to || tree_[(from + to) / 2].is_spent;
  };
  node.is_spent = is_harmless && is_spent(begin, middle) && is_spent(middle + 1, end);
  return false;
}

// Spikes and repeated corners have no area, and go before any ear.
void EarClipper::consider(std::uint32_t corner) {
  const auto [a, b, c] = ear_at(corner);
  Corner& tip = corners_[corner];
  tip.is_convex = turn(a, b, c) > 0;
  ++tip.version;
  if (tip.is_convex) {
    candidates_.push({glm::dot(c - a, c - a), corner, tip.version});
  } else if (turn(a, b, c) == 0 && glm::dot(b - a, c - b) <= 0) {
    candidates_.push({-1, corner, tip.version});
  }
}

void EarClipper::clip(std::uint32_t corner) {
  Corner& tip = corners_[corner];
  Corner& before = corners_[tip.previous];
  Corner& after = corners_[tip.next];
  if (tip.is_convex) {
    const bool closes_polygon = after.next == tip.previous && !after.starts_diagonal;
    indices_.insert(indices_.end(), {before.vertex, tip.vertex, after.vertex});
    edge_flags_.push_back((before.starts_diagonal ? 0 : 1) | (tip.starts_diagonal ? 0 : 2) |
                          (closes_polygon ? 4 : 0));
  }
  before.starts_diagonal = tip.is_convex || before.starts_diagonal || tip.starts_diagonal;
  before.next = tip.next;
  after.previous = tip.previous;
  tip.version = no_index;
  consider(tip.previous);
  consider(tip.next);
}

void EarClipper::add(std::span<const std::uint32_t> polygon) {
  flatten(polygon);
  tree_.clear();
  for (std::uint32_t i = 0; i < corners_.size(); ++i) {
    consider(i);
    if (!corners_[i].is_convex) tree_.push_back({i});
  }
  build_tree(0, tree_.size());
  // Cutting an ear off changes only whether its two neighbours are ears, so nothing is tried twice.
  std::uint32_t first_left = 0;
  for (std::size_t left = corners_.size(); left > 2;) {
    while (corners_[first_left].version == no_index) ++first_left;
    std::uint32_t tip = first_left;  // there is no ear only if the polygon crosses itself
    if (!candidates_.empty()) {
      const Candidate best = candidates_.top();
      candidates_.pop();
      tip = best.corner;
      if (corners_[tip].version != best.version) continue;
      if (corners_[tip].is_convex && is_blocked(ear_at(tip), 0, tree_.size())) continue;
    }
    clip(tip);
    --left;
  }
  while (!candidates_.empty()) candidates_.pop();
}

}  // namespace rc::models
