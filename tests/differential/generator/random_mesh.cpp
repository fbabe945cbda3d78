#include "tests/differential/generator/dice.h"

namespace rc::test {
namespace {

// The camera is about 4 away from the origin, on +z.
std::array<vec3, 3> random_triangle(Dice& dice) {
  const std::string kind =
      dice.one_of("triangle", {"plain", "sliver", "huge", "tiny", "through_near"});
  std::array<vec3, 3> corners{};
  for (vec3& corner : corners) corner = dice.vector<3>(-2, 2) * vec3(1, 1, 0.5F);
  if (kind == "sliver") {
    const vec3 between = glm::mix(corners[0], corners[1], dice.real());
    corners[2] = between + dice.vector<3>(-0.03F, 0.03F);
  } else if (kind == "huge") {
    const float size = dice.real(5, 100);
    for (vec3& corner : corners) corner *= vec3(size, size, 1);
  } else if (kind == "tiny") {
    for (int i = 1; i < 3; ++i) corners[i] = corners[0] + corners[i] * 0.04F;
  } else if (kind == "through_near") {
    corners[0].z = dice.real(4, 9);
  }
  return corners;
}

Json loose_triangles(Dice& dice) {
  const bool has_colors = dice.chance();
  Json mesh;
  for (int t = dice.integer(1, 5); t > 0; --t) {
    const float uv_range = dice.chance() ? 0.7F : 3;
    for (const vec3& corner : random_triangle(dice)) {
      mesh["positions"].push_back({corner.x, corner.y, corner.z});
      mesh["normals"].push_back(dice.numbers(3, -1, 1));
      mesh["uvs"].push_back(dice.numbers(2, 0.5F - uv_range, 0.5F + uv_range));
      if (has_colors) mesh["colors"].push_back(dice.numbers(4));
    }
  }
  return mesh;
}

}  // namespace

// Some lie beyond the picture's sides, or before the near plane.
Json random_vertices(Dice& dice, const std::string& primitive) {
  const bool has_colors = dice.chance();
  Json mesh{{"primitive", primitive}};
  for (int count = 2 * dice.integer(2, 12); count > 0; --count) {
    mesh["positions"].push_back(dice.chance(0.1F) ? dice.numbers(3, -6, 6)
                                                  : dice.numbers(3, -1.5F, 1.5F));
    mesh["normals"].push_back(dice.numbers(3, -1, 1));
    mesh["uvs"].push_back(dice.numbers(2, -0.2F, 1.2F));
    if (has_colors) mesh["colors"].push_back(dice.numbers(4));
  }
  return mesh;
}

Json random_mesh(Dice& dice) {
  if (dice.chance(0.65F)) return loose_triangles(dice);
  const std::string shape = dice.one_of("shape", {"cube", "plane", "sphere"});
  if (shape != "sphere") return shape;
  return {{"shape", shape}, {"segments", {dice.integer(5, 24), dice.integer(3, 12)}}};
}

}  // namespace rc::test
