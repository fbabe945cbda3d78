// Flat patterns and ramps.
#include <array>

#include "scenes/textures/patterns/painting.h"

namespace rc {

DecodedImage draw_checker(ivec2 size, int /*face*/) {
  using namespace painting;
  return paint(size, Symmetry::none, [&](ivec2 texel, vec2) {
    const ivec2 square = (16 * texel + 8) / (2 * size);
    return (square.x + square.y) % 2 == 0 ? Rgba8(255) : Rgba8(64, 64, 64, 255);
  });
}

// Hue changes with u and lightness with v, so that a mesh's UVs can be read off.
DecodedImage draw_swatches(ivec2 size, int /*face*/) {
  using namespace painting;
  const std::array<vec3, 4> hues{
      {{0.9F, 0.25F, 0.22F}, {0.98F, 0.7F, 0.15F}, {0.15F, 0.68F, 0.5F}, {0.2F, 0.45F, 0.9F}}};
  std::array<Rgba8, 16> swatches;
  for (int i = 0; i < 16; ++i) {
    const int row = i / 4;
    swatches[i] = to_texel(glm::mix(hues[i % 4], vec3(1), 0.6F - 0.2F * row));
  }
  return paint(size, Symmetry::none, [&](ivec2, vec2 p) {
    const ivec2 strip(vec2(1 + p.x, 1 - p.y) * 64.0F);  // 32 to a swatch
    const bool is_line = (strip.x + 1) % 32 < 2 || (strip.y + 1) % 32 < 2;
    return is_line ? Rgba8(28, 32, 44, 255) : swatches[strip.y / 32 * 4 + strip.x / 32];
  });
}

DecodedImage draw_spot(ivec2 size, int /*face*/) {
  using namespace painting;
  const auto glow = [](ivec2, vec2 p) {
    return Rgba8(to_texel(vec3(smooth_ramp(0.97F, 0, glm::length(p)))).r);
  };
  return picture_of(size, tabulate(size, Symmetry::eightfold, glow), TextureFormat::rgba);
}

DecodedImage draw_altitude(ivec2 size, int /*face*/) {
  using namespace painting;
  return paint(size, Symmetry::none, [](ivec2, vec2 p) {
    return to_texel(gradient({{0, {0.42F, 0.66F, 0.26F}},
                              {0.16F, {0.28F, 0.55F, 0.2F}},
                              {0.32F, {0.16F, 0.38F, 0.17F}},
                              {0.44F, {0.55F, 0.43F, 0.28F}},
                              {0.62F, {0.56F, 0.53F, 0.52F}},
                              {0.7F, {0.96F, 0.97F, 1}},
                              {1, {1, 1, 1}}},
                             (p.x + 1) / 2));
  });
}

// Ten bands, with a dark line in the middle of each.
DecodedImage draw_contours(ivec2 size, int /*face*/) {
  using namespace painting;
  return paint(size, Symmetry::none, [](ivec2, vec2 p) {
    const float from_line = std::abs(glm::fract((p.x + 1) * 5) - 0.5F);
    return to_texel(glm::mix(vec3(0.1F, 0.14F, 0.25F), vec3(1), ramp(0.07F, 0.11F, from_line)));
  });
}

}  // namespace rc
