#include "frame/pbr/color.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace rc {
namespace {

// Linear light in 16 bits, which tell even the darkest levels apart.
struct SrgbTables {
  std::array<std::uint32_t, 256> decoded{};
  std::vector<std::uint8_t> encoded;

  SrgbTables() {
    const auto decode = [](float level) { return linear_of(level / 255) * 65535; };
    for (int level = 0; level < 256; ++level) {
      const auto middle = static_cast<float>(level);
      decoded[level] = static_cast<std::uint32_t>(std::lround(decode(middle)));
      encoded.resize(static_cast<std::size_t>(decode(middle + 0.5F)) + 1, level);
    }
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

Image halve(const Image& source) {
  static const SrgbTables tables;
  Image image(glm::max(source.size() / 2, 1));
  for (int y = 0; y < image.height; ++y) {
    const Span rows = span_of(y, source.height);
    for (int x = 0; x < image.width; ++x) {
      const Span columns = span_of(x, source.width);
      vec4 sum(0.5F);
      for (int j = 0; j < rows.count; ++j) {
        for (int i = 0; i < columns.count; ++i) {
          const Rgba8 c = source.at(columns.first + i, rows.first + j);
          sum += vec4(tables.decoded[c.r], tables.decoded[c.g], tables.decoded[c.b], c.a) *
                 (rows.weights[j] * columns.weights[i]);
        }
      }
      const glm::ivec4 mean(sum);
      image.at(x, y) = {tables.encoded[mean.r], tables.encoded[mean.g], tables.encoded[mean.b],
                        mean.a};
    }
  }
  return image;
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

TextureHandle make_srgb_texture(Image image, TextureFormat format, const Sampler& sampler) {
  if (format == TextureFormat::alpha) {
    for (Rgba8& texel : image.pixels) texel = {255, 255, 255, texel.a};
    format = TextureFormat::rgba;
  }
  std::vector<Image> faces;
  faces.push_back(std::move(image));
  const TexelsHandle first = make_texels(std::move(faces), format, Mipmaps::no);
  std::vector<Texels::Level> levels{{std::shared_ptr<const Image>(first, &first->image())}};
  while (uses_mipmaps(sampler.min_filter) && levels.back()[0]->size() != ivec2(1)) {
    levels.push_back({std::make_shared<const Image>(halve(*levels.back()[0]))});
  }
  return std::make_shared<const Texture>(
      Texture{std::make_shared<const Texels>(format, std::move(levels)), sampler});
}

}  // namespace rc
