#include "raster/plan/pbr/environment_store.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "frame/pbr/albedo.h"

namespace rc::raster {
namespace {

constexpr int least_exponent = -16;
constexpr float largest_mantissa = (1 << EnvironmentStore::mantissa_bits) - 1;

float brightest_channel(const vec3& color) { return std::max({color.r, color.g, color.b}); }

std::uint32_t with_shared_exponent(const vec3& color) {
  constexpr int bias = 127;
  const int biased = std::bit_cast<int>(brightest_channel(color) / largest_mantissa) >> 23;
  const int exponent = std::max(biased - bias + 1, least_exponent);
  const glm::uvec3 bits(color * std::bit_cast<float>((bias - exponent) << 23) + 0.5F);
  return bits.r | bits.g << EnvironmentStore::mantissa_bits |
         bits.b << 2 * EnvironmentStore::mantissa_bits |
         static_cast<std::uint32_t>(exponent) << EnvironmentStore::exponent_shift;
}

// For a square of `side` texels, in rows of side - 1.
void append_footprints(const std::vector<std::uint32_t>& texels, std::size_t side,
                       std::vector<Footprint>& footprints) {
  for (std::size_t y = 0; y + 1 < side; ++y) {
    for (std::size_t i = y * side; i + 1 < (y + 1) * side; ++i) {
      footprints.push_back({{texels[i], texels[i + 1], texels[i + side], texels[i + side + 1]}});
    }
  }
}

// The last row and column are doubled, so that a lookup at 1 has a cell.
std::vector<Footprint> albedo_footprints(int low_channel, int high_channel) {
  const auto fixed = [](float value) {
    return static_cast<std::uint32_t>(std::lround(std::min(value, 1.0F) * 32767));
  };
  constexpr int last = albedo_table_side - 1;
  std::vector<std::uint32_t> texels;
  for (int y = 0; y <= albedo_table_side; ++y) {
    for (int x = 0; x <= albedo_table_side; ++x) {
      const vec3& albedos = albedo_table()[std::min(y, last)][std::min(x, last)];
      texels.push_back(fixed(albedos[low_channel]) | fixed(albedos[high_channel]) << 16);
    }
  }
  std::vector<Footprint> footprints;
  append_footprints(texels, albedo_table_side + 1, footprints);
  return footprints;
}

}  // namespace

EnvironmentStore::EnvironmentStore(const Environment& environment, std::monostate) {
  float brightest = 0x1p-20F;
  std::size_t count = 0;
  for (int level = 0; level < Environment::level_count; ++level) {
    const OctahedralMap& map = environment.specular(level);
    for (const vec3& texel : map.texels) brightest = std::max(brightest, brightest_channel(texel));
    count += map.texels.size();
  }
  unit = brightest / 0x1p23F;  // which leaves the brightest texel an exponent of 15
  footprints.reserve(count);

  std::vector<std::uint32_t> packed;
  for (int level = 0; level < Environment::level_count; ++level) {
    const OctahedralMap& map = environment.specular(level);
    const auto side = static_cast<float>(map.side);
    const auto first = static_cast<float>(footprints.size());
    levels[level] = {side, first, side, first};
    LevelPair& finer = levels[std::max(level - 1, 0)];
    finer.next_side = side;
    finer.next_first = first;

    packed.resize(map.texels.size());
    std::ranges::transform(map.texels, packed.begin(), [scale = 1 / unit](const vec3& texel) {
      return with_shared_exponent(texel * scale);
    });
    append_footprints(packed, map.stride(), footprints);
  }
}

const AlbedoStore& albedo_store() {
  static const AlbedoStore store{albedo_footprints(0, 1), albedo_footprints(2, 2)};
  return store;
}

}  // namespace rc::raster
