#include <numbers>

#include "scenes/meshes/shapes.h"
#include "scenes/meshes/tangents.h"
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

MeshData right_triangle(std::vector<vec2> uvs) {
  return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
          .normals = std::vector(3, vec3(0, 0, 1)),
          .uvs = std::move(uvs),
          .indices = {0, 1, 2}};
}

TEST_CASE("every shape fits the unit cube, and is wound as its unit normals point") {
  for (const Shape& shape : shapes()) {
    CAPTURE(shape.name);
    const Mesh mesh(shape.build(shape.segments));
    CHECK(std::ssize(mesh.indices) == 6 * shape.grids * shape.segments.x * shape.segments.y);
    CHECK(gap(glm::max(-mesh.bounds().lower, mesh.bounds().upper), vec3(0)) <= 1);
    int faults = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto corner = [&](int k) { return mesh.positions[mesh.indices[i + k]]; };
      const auto normal = [&](int k) { return mesh.normals[mesh.indices[i + k]]; };
      faults += std::abs(glm::length(normal(0)) - 1) > 1e-6;
      faults += glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)),
                         normal(0) + normal(1) + normal(2)) < 0;
    }
    CHECK(faults == 0);
  }
}

TEST_CASE("a sphere's points follow from its UVs") {
  const PrimitivesHandle mesh =
      SceneFile(plain_cube)
          .first_draw({"objects.0.mesh=sphere", "objects.0.mesh.segments=5,3"})
          .primitives;
  REQUIRE(mesh->vertex_count == 24);
  for (std::size_t i = 0; i < 24; ++i) {
    const double around = 2 * std::numbers::pi * mesh->attributes[attribute::texcoord][i].x;
    const double up = std::numbers::pi * mesh->attributes[attribute::texcoord][i].y;
    const dvec3 point(std::sin(up) * std::sin(around), std::cos(up),
                      std::sin(up) * std::cos(around));
    CHECK(gap(vec3(mesh->attributes[attribute::position][i]), -point) < 1e-6);
  }
}

TEST_CASE("inline triangles get indices and normals if they lack them") {
  const Draw draw =
      SceneFile(plain_cube)
          .first_draw({R"(objects.0.mesh={"positions": [[0,0,0], [0,1,0], [0,0,1]]})"});
  CHECK(draw.primitives->count() == 1);
  CHECK(values_of(draw, attribute::normal) == std::vector(3, vec3(1, 0, 0)));
}

TEST_CASE("the tangent follows u, and its w turns the bitangent toward v") {
  const auto tangent = [](std::vector<vec2> uvs) {
    return with_tangents(right_triangle(std::move(uvs))).tangents.at(0);
  };
  CHECK(tangent({{0, 0}, {1, 0}, {0, 1}}) == vec4(1, 0, 0, 1));
  CHECK(tangent({{1, 0}, {0, 0}, {1, 1}}) == vec4(-1, 0, 0, -1));
  CHECK(tangent({{0, 1}, {1, 1}, {0, 0}}) == vec4(1, 0, 0, -1));
  CHECK(tangent({{0, 0}, {0, -9}, {0.01F, 0}}) == vec4(0, 1, 0, 1));
}

TEST_CASE("degenerate UVs and leaning normals still give a unit tangent across the normal") {
  MeshData mesh =
      right_triangle(GENERATE(std::vector(3, vec2(0.5F)), std::vector<vec2>{{0, 0}, {1, 1}, {2, 2}},
                              std::vector<vec2>{{0, 0}, {1e-38F, 0}, {0, 1e38F}}));
  mesh.normals = {{0.6F, 0, 0.8F}, {1, 0, 0}, {0, 1, 0}};
  mesh = with_tangents(mesh);
  for (int i = 0; i < 3; ++i) {
    CHECK(glm::length(vec3(mesh.tangents[i])) == Approx(1));
    CHECK(glm::dot(vec3(mesh.tangents[i]), mesh.normals[i]) == Approx(0).margin(1e-6));
  }
}

TEST_CASE("a vertex is split where mirrored UVs meet plain ones") {
  MeshData mesh = right_triangle({{0, 0}, {1, 0}, {0, 1}, {1, 0}});
  mesh.positions.emplace_back(-1, 0, 0);
  mesh.normals.emplace_back(0, 0, 1);
  mesh.indices = {0, 1, 2, 3, 0, 2};
  mesh = with_tangents(mesh);
  for (int i = 0; i < 6; ++i) {
    CHECK(mesh.tangents[mesh.indices[i]] == (i < 3 ? vec4(1, 0, 0, 1) : vec4(-1, 0, 0, -1)));
  }
}

}  // namespace
}  // namespace rc::test
