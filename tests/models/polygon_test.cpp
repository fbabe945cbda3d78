#include <algorithm>
#include <random>

#include "models/meshes/steps.h"
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

using Outline = std::vector<ivec2>;

std::int64_t doubled_area(const Outline& outline) {
  std::int64_t area = 0;
  ivec2 from = outline.back();
  for (const ivec2 to : outline) {
    area += std::int64_t{from.x} * to.y - std::int64_t{from.y} * to.x;
    from = to;
  }
  return area;
}

// Whole numbers keep every area exact. If no triangle faces backwards, and together they have the
// polygon's area, they cover it and nothing else.
MeshData check_cover(const Outline& outline, int axis = 2) {
  models::Primitive mesh;
  for (const ivec2 corner : outline) {
    mesh.indices.push_back(mesh.positions.size());
    vec3& position = mesh.positions.emplace_back(7);
    position[(axis + 1) % 3] = corner.x;
    position[(axis + 2) % 3] = corner.y;
  }
  mesh.polygon_sizes = {static_cast<std::uint32_t>(outline.size())};
  models::triangulate(mesh);
  const std::int64_t area = doubled_area(outline);
  std::int64_t covered = 0;
  bool all_face_forward = true;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto at = [&](int k) { return dvec3(mesh.positions[mesh.indices[i + k]]); };
    const auto own = static_cast<std::int64_t>(glm::cross(at(1) - at(0), at(2) - at(0))[axis]);
    all_face_forward = all_face_forward && (own == 0 || (own > 0) == (area > 0));
    covered += own;
  }
  CHECK(all_face_forward);
  CHECK(covered == area);
  return mesh;
}

// Columns with random tops and bottoms, so that many corners lie in line or are repeated.
Outline staircase(std::mt19937& random, int columns) {
  Outline outline;
  for (const int side : {-1, 1}) {
    for (int i = 0; i < columns; ++i) {
      const int y = side * static_cast<int>(1 + random() % 4);
      const int x = side < 0 ? i : columns - i;
      outline.insert(outline.end(), {{x, y}, {x - side, y}});
    }
  }
  return outline;
}

Outline star(std::mt19937& random, int corners) {
  Outline outline;
  for (int i = 0; i < corners; ++i) {
    const double radius = 200'000 + random() % 4'000'000;
    const double angle = 360.0 * (i + 0.4 * (random() % 100) / 100) / corners;
    outline.emplace_back(radius * cos_degrees(angle), radius * sin_degrees(angle));
  }
  return outline;
}

}  // namespace

TEST_CASE("a simple polygon is covered exactly, from any corner and in either direction") {
  std::mt19937 random(13);
  for (int round = 0; round < 600; ++round) {
    const int size = 1 + round / 2 % 12;
    Outline outline = round % 2 == 0 ? staircase(random, size) : star(random, 3 + size);
    std::rotate(outline.begin(), outline.begin() + static_cast<int>(random() % outline.size()),
                outline.end());
    if (random() % 2 == 0) std::ranges::reverse(outline);
    CAPTURE(round);
    check_cover(outline, round % 3);
  }
}

TEST_CASE("a concave quad is split inside, even where a convex corner opens wide") {
  Outline dart{{0, 0}, {10, 0}, {100, -120}, {-2, 100}};
  Outline hook{{0, 0}, {20, 0}, {1, 2}, {-30, 40}};
  for (Outline* outline : {&dart, &hook}) {
    for (int start = 0; start < 4; ++start) {
      check_cover(*outline);
      std::rotate(outline->begin(), outline->begin() + 1, outline->end());
    }
  }
}

TEST_CASE("a polygon may reach a hole through a keyhole") {
  check_cover({{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}});
}

TEST_CASE("a polygon of many corners is covered too") {
  std::mt19937 random(14);
  check_cover(staircase(random, 2'500));
  check_cover(star(random, 5'000));
}

TEST_CASE("only a polygon's own edges are flagged") {
  for (const Outline& outline : {Outline{{0, 0}, {2, 0}, {2, 1}, {0, 1}},
                                 Outline{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}) {
    const MeshData mesh = check_cover(outline);
    REQUIRE(mesh.edge_flags.size() == outline.size() - 2);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
      const std::uint32_t next = mesh.indices[i / 3 * 3 + (i + 1) % 3];
      CHECK(((mesh.edge_flags[i / 3] >> i % 3 & 1) == 1) ==
            (next == (mesh.indices[i] + 1) % outline.size()));
    }
  }
}

}  // namespace rc::test
