// A riveted bronze plate with a compass star on enamel. Its edge is at half height, so that it
// meets a grey border without a step.
#include "scenes/textures/patterns/noise.h"
#include "scenes/textures/patterns/painting.h"

namespace rc {
namespace painting {
namespace {

struct Casting {
  float height;
  vec3 color;
};

constexpr float enamel_height = 0.05F;

// 1 at the centre, and 0 from `radius` outward.
float dome(vec2 offset, float radius) {
  return std::max(0.0F, 1 - glm::dot(offset, offset) * (1 / (radius * radius)));
}

// Each ornament takes the point folded into the wedge 0 <= y <= x.
float frame_height(vec2 p) {
  return 0.55F * smooth_ramp(0.755F, 0.795F, p.x) - 0.1F * smooth_ramp(0.96F, 1, p.x);
}

float rivet_height(vec2 p) {
  constexpr float row = 0.88F;
  constexpr float pitch = row / 3;
  const auto nearest = static_cast<float>(std::lrint(p.y * (1 / pitch)));
  return 0.4F * dome(p - vec2(row, nearest * pitch), 0.056F);
}

float ring_height(vec2 p) {
  const float radius = glm::length(p);
  return 0.75F * dome({radius - 0.63F, 0}, 0.058F) + 0.35F * dome({radius - 0.36F, 0}, 0.022F);
}

// Four long rays and four short ones, each a ridge between two facets.
float star_height(vec2 p) {
  const float ridge =
      std::max(1 - 1.7F * p.x - 6.6F * p.y, 0.85F - 1.3F * (p.x + p.y) - 4.6F * (p.x - p.y));
  return 0.1F * ramp(0, 0.05F, ridge) + 1.2F * std::max(ridge, 0.0F) * (1 - 0.3F * ridge);
}

float stud_height(vec2 p) {
  return 6 * std::max(0.0F, 0.11F - std::abs(p.x - 0.61F) - std::abs(p.y - 0.61F));
}

// Flutes that fan out from the centre as far as the ring.
float sunburst_height(vec2 p) {
  const float turn = 5.2F * p.y / (p.x + 0.3F * p.y + 1e-6F);  // near enough the angle, 0 to 4
  const float flute = 2 * std::abs(turn - static_cast<float>(static_cast<int>(turn)) - 0.5F);
  const float radius = glm::length(p);
  return radius < 0.63F ? 0.45F * radius * flute : 0;
}

Casting cast_medallion(vec2 point) {
  const vec2 away = glm::abs(point);
  const vec2 p(std::max(away.x, away.y), std::min(away.x, away.y));
  const vec3 gold(1, 0.82F, 0.42F);
  if (p.x > 0.755F) {
    const float frame = frame_height(p);
    const float rivet = rivet_height(p);
    const vec3 bronze =
        glm::mix(vec3(0.07F, 0.33F, 0.4F), vec3(0.8F, 0.52F, 0.27F), ramp(0, 0.15F, frame));
    return {enamel_height + frame + rivet, glm::mix(bronze, gold, ramp(0, 0.12F, rivet))};
  }
  const float ornament = std::max({ring_height(p), star_height(p), stud_height(p)});
  const vec3 enamel =
      glm::mix(vec3(0.13F, 0.58F, 0.62F), vec3(0.07F, 0.33F, 0.4F), ramp(0.3F, 0.78F, p.x));
  return {enamel_height + std::max(ornament, sunburst_height(p)),
          glm::mix(enamel, gold, ramp(0, 0.14F, ornament))};
}

}  // namespace
}  // namespace painting

DecodedImage draw_medallion(ivec2 size, int /*face*/) {
  using namespace painting;
  DecodedImage picture = paint(size, Symmetry::eightfold,
                               [](ivec2, vec2 p) { return to_texel(cast_medallion(p).color); });
  const Noise tarnish(size, 7, 1);
  const Noise grain(size, 48, 2);
  for (int y = 0; y < size.y; ++y) {
    Rgba8* row = &picture.image.at(0, y);
    for (int x = 0; x < size.x; ++x) {
      row[x] = shaded(row[x], 0.8F + 0.13F * tarnish.at(x, y) + 0.07F * grain.at(x, y));
    }
  }
  return picture;
}

DecodedImage draw_medallion_height(ivec2 size, int /*face*/) {
  using namespace painting;
  return paint(size, Symmetry::eightfold,
               [](ivec2, vec2 p) { return to_height(saturate(cast_medallion(p).height)); });
}

}  // namespace rc
