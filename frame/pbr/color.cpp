#include "frame/pbr/color.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace rc {
namespace {

// Linear light in 16 bits, which tell even the darkest levels apart.
struct SrgbTables {
  std::array<std::uint32_t, 256> decoded{};
  std::vector<std::uint8_t> encoded;

  SrgbTables() {
    const auto light_of = [](float level) { return linear_of(level / 255) * 65535; };
    for (int level = 0; level < 256; ++level) {
      const auto middle = static_cast<float>(level);
      decoded[level] = static_cast<std::uint32_t>(std::lround(light_of(middle)));
      encoded.resize(static_cast<std::size_t>(light_of(middle + 0.5F)) + 1, level);
    }
  }

  // Alpha is linear already.
  glm::uvec4 decode(const Rgba8& c) const {
    return {decoded[c.r], decoded[c.g], decoded[c.b], c.a};
  }
  Rgba8 encode(const glm::uvec4& c) const {
    return {encoded[c.r], encoded[c.g], encoded[c.b], c.a};
  }
};

// The texels of a row or column that texel `i` of the next level covers, and by how much.
struct Span {
  int first, count;
  std::array<float, 3> weights;
};

Span span_of(int i, int side) {
  if (side == 1) return {0, 1, {1}};
  if (side % 2 == 0) return {2 * i, 2, {0.5F, 0.5F}};
  const int half = side / 2;
  const vec3 weights = vec3(half - i, half, i + 1) / static_cast<float>(side);
  return {2 * i, 3, {weights.x, weights.y, weights.z}};
}

void halve_any_sides(const Image& source, const SrgbTables& srgb, Image& half) {
  for (int y = 0; y < half.height; ++y) {
    const Span rows = span_of(y, source.height);
    for (int x = 0; x < half.width; ++x) {
      const Span columns = span_of(x, source.width);
      vec4 sum(0.5F);
      for (int j = 0; j < rows.count; ++j) {
        for (int i = 0; i < columns.count; ++i) {
          sum += vec4(srgb.decode(source.at(columns.first + i, rows.first + j))) *
                 (rows.weights[j] * columns.weights[i]);
        }
      }
      half.at(x, y) = srgb.encode(glm::ivec4(sum));
    }
  }
}

// The same means, several times as fast.
void halve_even_sides(const Image& source, const SrgbTables& srgb, Image& half) {
  for (int y = 0; y < half.height; ++y) {
    const Rgba8* upper = &source.at(0, 2 * y);
    const Rgba8* lower = &source.at(0, 2 * y + 1);
    for (Rgba8& texel : std::span(&half.at(0, y), half.width)) {
      const glm::uvec4 sum = srgb.decode(upper[0]) + srgb.decode(upper[1]) + srgb.decode(lower[0]) +
                             srgb.decode(lower[1]);
      texel = srgb.encode((sum + 2U) / 4U);
      upper += 2;
      lower += 2;
    }
  }
}

Image halve(const Image& source) {
  static const SrgbTables srgb;
  Image half;
  half.resize(glm::max(source.size() / 2, 1));
  if (source.size() == 2 * half.size()) {
    halve_even_sides(source, srgb, half);
  } else {
    halve_any_sides(source, srgb, half);
  }
  return half;
}

}  // namespace

float linear_of(float srgb) {
  if (srgb <= 0.04045F) return std::max(srgb, 0.0F) / 12.92F;
  return static_cast<float>(std::min(power((srgb + 0.055) / 1.055, 2.4), 1e12));
}

vec3 linear_of(const vec3& srgb) {
  return {linear_of(srgb.r), linear_of(srgb.g), linear_of(srgb.b)};
}

vec4 linear_of(const vec4& srgb) { return {linear_of(vec3(srgb)), srgb.a}; }

void add_srgb_mipmaps(std::vector<Texels::Level>& levels) {
  while (true) {
    const Image& last = *std::get<std::shared_ptr<const Image>>(levels.back()[0]);
    if (last.size() == ivec2(1)) return;
    levels.push_back({std::make_shared<const Image>(halve(last))});
  }
}

TextureHandle make_srgb_texture(Image image, TextureFormat format, const Sampler& sampler) {
  if (format == TextureFormat::alpha) {
    for (Rgba8& texel : image.pixels) texel = {255, 255, 255, texel.a};
    format = TextureFormat::rgba;
  }
  std::vector<Image> faces;
  faces.push_back(std::move(image));
  const TexelsHandle first = make_texels(std::move(faces), format, Mipmaps::no);
  std::vector<Texels::Level> levels{{std::shared_ptr<const Image>(first, &first->image())}};
  if (uses_mipmaps(sampler.min_filter)) add_srgb_mipmaps(levels);
  return std::make_shared<const Texture>(
      Texture{.texels = std::make_shared<const Texels>(std::move(levels)),
              .sampler = sampler,
              .format = format});
}

}  // namespace rc
