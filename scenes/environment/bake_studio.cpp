// A program of the build. It filters the studio's light, which takes longer than a small model's
// whole picture, and writes the levels as the C++ source that studio_sky.cpp reads.
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "base/files.h"
#include "frame/pbr/environment.h"

namespace rc {
namespace {

// A glowing rectangle that faces the middle of the room. Angles are in degrees, as for a camera.
class SoftBox {
 public:
  SoftBox(double azimuth, double elevation, vec2 spread, float radiance)
      : to_box_(glm::transpose(rotation(azimuth, {0, 1, 0}) * rotation(-elevation, {1, 0, 0}))),
        half_size_(tangent(spread.x / 2), tangent(spread.y / 2)),
        radiance_(radiance) {}

  vec3 in_front_of(const vec3& behind, const vec3& direction) const {
    const vec3 local = to_box_ * direction;
    if (local.z <= 0) return behind;
    const vec2 place = vec2(local) / (half_size_ * local.z);
    const vec2 inside = 1.0F - glm::smoothstep(vec2(0.75F), vec2(1.15F), glm::abs(place));
    const float hot_spot = 1.15F - 0.2F * glm::dot(place, place);  // gives flat gloss a gradient
    return glm::mix(behind, vec3(radiance_ * hot_spot), inside.x * inside.y);
  }

 private:
  static double tangent(double degrees) { return sin_degrees(degrees) / cos_degrees(degrees); }

  mat3 to_box_;
  vec2 half_size_;
  float radiance_;
};

// Never black, so that metal keeps its colour; and darkest at the sides and behind, so that a white
// object has an outline on a white page. Upright faces mirror the floor, so its two sides differ.
float room(const vec3& d) {
  const float floor = 0.42F + 0.03F * d.z - 0.27F * d.x;
  const float walls = 0.14F + 0.05F * d.z + 0.12F * d.y;
  return glm::mix(floor, walls, glm::smoothstep(-0.25F, 0.05F, d.y));
}

Environment filter_studio() {
  const std::array boxes{
      SoftBox(-34, 48, {48, 38}, 4.3F),   // key
      SoftBox(58, 14, {18, 52}, 2.4F),    // fill
      SoftBox(180, 32, {70, 48}, 0.95F),  // backdrop, which upward faces mirror
      SoftBox(132, 20, {10, 50}, 4.5F),   // rim
      SoftBox(-122, 16, {8, 50}, 3.5F),   // kicker
  };
  const Sky sky = [&](const vec3& direction) {
    vec3 light(room(glm::normalize(direction)));
    for (const SoftBox& box : boxes) light = box.in_front_of(light, direction);
    return light;
  };
  return {sample_sky(sky, 256, 1), 128};
}

// The studio is grey, so one channel says all.
std::string source_of(const Environment& studio) {
  std::string sides;
  std::string greys;
  for (int level = 0; level < Environment::level_count; ++level) {
    const OctahedralMap& map = studio.specular(level);
    sides += fmt::format("{},", map.side);
    for (const vec3& texel : map.texels) greys += fmt::format("{:a},\n", texel.r);
  }
  return fmt::format(
      "namespace rc {{\n"
      "extern const int studio_sides[] = {{{}}};\n"
      "extern const float studio_greys[] = {{\n{}}};\n"
      "}}\n",
      sides, greys);
}

}  // namespace
}  // namespace rc

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("usage: bake_studio OUTPUT.cpp");
    rc::write_file(argv[1], rc::source_of(rc::filter_studio()));
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}
