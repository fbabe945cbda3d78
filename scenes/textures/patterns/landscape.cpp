// One landscape, as a sphere map and as a cube map: a tiled floor and hills under an evening sky.
#include <array>

#include "scenes/textures/patterns/painting.h"

namespace rc {
namespace painting {
namespace {

// From -1 to 1 and back, with a period of 2.
float zigzag(float place) {
  const float turns = std::abs(place) * 0.5F;
  return 4 * std::abs(turns - static_cast<float>(static_cast<int>(turns)) - 0.5F) - 1;
}

vec3 floor_color(const vec3& ray) {
  const float reach = -1.3F / ray.y;
  const float tile = ramp(-0.04F, 0.04F, zigzag(ray.x * reach) * zigzag(ray.z * reach));
  const vec3 tiles = glm::mix(vec3(0.2F, 0.13F, 0.11F), vec3(0.86F, 0.7F, 0.52F), tile);
  return glm::mix(vec3(0.36F, 0.24F, 0.2F), tiles, ramp(-0.08F, -0.45F, ray.y));
}

// `ray` is a unit vector. The landscape is the same to the left and to the right.
vec3 landscape_color(const vec3& ray) {
  if (ray.y < -0.08F) return floor_color(ray);
  const vec3 sky = gradient({{0, {1, 0.8F, 0.52F}},
                             {0.14F, {1, 0.96F, 0.88F}},
                             {0.45F, {0.45F, 0.7F, 0.96F}},
                             {1, {0.08F, 0.22F, 0.62F}}},
                            ray.y);
  const float sun = ramp(0.9F, 0.99F, 0.6F * ray.y + 0.8F * ray.z);
  const float skyline = 0.04F + 0.025F * zigzag(5 * ray.z) + 0.012F * zigzag(13 * ray.x);
  const vec3 hills =
      glm::mix(vec3(0.36F, 0.24F, 0.2F), vec3(0.14F, 0.11F, 0.2F), ramp(-0.08F, 0, ray.y));
  return glm::mix(hills, glm::mix(sky, vec3(1), sun * sun), ramp(-0.008F, 0.008F, ray.y - skyline));
}

}  // namespace
}  // namespace painting

DecodedImage draw_chrome(ivec2 size, int /*face*/) {
  using namespace painting;
  return paint(size, Symmetry::left_right, [](ivec2, vec2 p) {
    const float z_squared = std::max(0.0F, 1 - glm::dot(p, p));  // of the ball's normal
    return to_texel(landscape_color({2 * std::sqrt(z_squared) * p, 2 * z_squared - 1}));
  });
}

DecodedImage draw_sky(ivec2 size, int face) {
  using namespace painting;
  return paint(size, Symmetry::none, [face](ivec2, vec2 p) {
    const std::array<vec3, 6> rays{{{1, p.y, -p.x},
                                    {-1, p.y, p.x},
                                    {p.x, 1, -p.y},
                                    {p.x, -1, p.y},
                                    {p.x, p.y, 1},
                                    {-p.x, p.y, -1}}};
    return to_texel(landscape_color(glm::normalize(rays[face])));
  });
}

}  // namespace rc
