#include <map>

#include "models/meshes/steps.h"
#include "models/meshes/welding.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

// A pyramid without a base, whose apex is vertex 0. Each face has its own corners at the rim.
models::Primitive pyramid(int sides, float height) {
  models::Primitive mesh{{.positions = {{0, 0, height}}}};
  for (int i = 0; i < sides; ++i) {
    mesh.indices.push_back(0);
    for (const int corner : {i, (i + 1) % sides}) {
      mesh.indices.push_back(mesh.positions.size());
      const double angle = 360.0 * corner / sides;
      mesh.positions.emplace_back(cos_degrees(angle), sin_degrees(angle), 0);
    }
  }
  return mesh;
}

}  // namespace

TEST_CASE("each position finds the first that equals it, however many there are") {
  Random random(1);
  for (const int count : {0, 1, 100, 70'000}) {
    std::vector<vec3> positions;
    models::Indices expected;
    std::map<std::pair<int, int>, std::uint32_t> seen;
    for (int i = 0; i < count; ++i) {
      const std::pair cell(random.integer(0, count / 9), random.integer(-2, 2));
      positions.emplace_back(cell.first, cell.second, random.chance() ? 0.0F : -0.0F);
      expected.push_back(seen.try_emplace(cell, i).first->second);
    }
    CHECK((models::first_equal(positions) == expected));
  }
}

TEST_CASE("a blunt apex has one normal, whatever the number of faces around it") {
  for (int sides = 3; sides <= 20; ++sides) {
    models::Primitive mesh = pyramid(sides, 0.1F);
    models::add_missing_normals(mesh);
    CHECK(mesh.positions.size() == 2U * sides + 1);
    CHECK(glm::distance(mesh.normals[0], vec3(0, 0, 1)) < 1e-6);
  }
}

TEST_CASE("surfaces that only touch at a point keep their own normals there") {
  models::Primitive mesh = pyramid(3, 0.1F);
  for (std::size_t i = 0, count = mesh.indices.size(); i < count; ++i) {  // a tilted copy
    const vec3 offset = mesh.positions[mesh.indices[i]] - mesh.positions[0];
    mesh.indices.push_back(i % 3 == 0 ? 0 : mesh.positions.size());
    mesh.positions.push_back(mesh.positions[0] + mat3(rotation(30, {0, 1, 0})) * offset);
  }
  models::add_missing_normals(mesh);
  CHECK(glm::distance(mesh.normals[mesh.indices[0]], vec3(0, 0, 1)) < 1e-6);
  CHECK(glm::distance(mesh.normals[mesh.indices[9]], vec3(0.5, 0, cos_degrees(30))) < 1e-6);
}

}  // namespace rc::test
