#include "scenes/textures/height_field.h"

#include <algorithm>

namespace rc {
namespace {

// `flip` is 0, or 255 to turn the heights over.
TextureHandle make_half_map(const HeightField& field, int flip) {
  Image image(field.size);
  std::ranges::transform(field.heights, image.pixels.begin(), [flip](std::uint16_t height) {
    return Rgba8((((height + 128) / 257) ^ flip) >> 1);
  });
  Sampler sampler = field.sampler;
  sampler.border = vec4(vec3(((to_rgba8(sampler.border).r ^ flip) >> 1) / 255.0F), 1);
  return make_texture(std::move(image), TextureFormat::luminance, sampler);
}

// Of a texel at most one step outside.
float wrapped_height(const HeightField& field, ivec2 texel) {
  for (int axis = 0; axis < 2; ++axis) {
    const int side = field.size[axis];
    if (texel[axis] >= 0 && texel[axis] < side) continue;
    const Wrap wrap = field.sampler.wrap[axis];
    if (wrap == Wrap::clamp_to_border) return field.sampler.border.r * 65535;
    texel[axis] =
        wrap == Wrap::repeat ? (texel[axis] + side) % side : std::clamp(texel[axis], 0, side - 1);
  }
  return field.heights[static_cast<std::size_t>(texel.y) * field.size.x + texel.x];
}

// Row y, with one more texel at each end.
std::vector<float> padded_row(const HeightField& field, int y) {
  std::vector<float> row(field.size.x + 2);
  for (int x = -1; x <= field.size.x; ++x) row[x + 1] = wrapped_height(field, {x, y});
  return row;
}

}  // namespace

EmbossMaps make_emboss_maps(const HeightField& field) {
  return {make_half_map(field, 0), make_half_map(field, 255)};
}

vec3 normal_of_slope(vec2 differences) { return glm::normalize(vec3(-differences, 2)); }

TextureHandle make_normal_map(const HeightField& field, float bump_scale) {
  const float scale = std::clamp(bump_scale, -1e18F, 1e18F) / 65535;  // its square stays finite
  Image image(field.size);
  std::vector<float> above = padded_row(field, -1);
  std::vector<float> row = padded_row(field, 0);
  for (int y = 0; y < field.size.y; ++y) {
    std::vector<float> below = padded_row(field, y + 1);
    Rgba8* texels = &image.at(0, y);
    for (int x = 0, width = field.size.x; x < width; ++x) {
      const vec2 differences(row[x + 2] - row[x], above[x + 1] - below[x + 1]);
      texels[x] = Rgba8(normal_of_slope(differences * scale) * 127.5F + 128.0F, 255);
    }
    above = std::move(row);
    row = std::move(below);
  }
  Sampler sampler = field.sampler;
  sampler.border = {0.5F, 0.5F, 1, 1};
  return make_texture(std::move(image), TextureFormat::rgb, sampler);
}

}  // namespace rc
