// The tables that image-based lighting reads, laid out so that one load fetches a 2x2 footprint.
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "frame/pbr/environment.h"

namespace rc::raster {

// Top left, top right, bottom left, bottom right.
struct alignas(16) Footprint {
  std::array<std::uint32_t, 4> texels;
};

// A texel has 9 bits each of red, green and blue, from the lowest up, and then 5 of a signed
// exponent: a channel is bits * 2^exponent * unit.
struct EnvironmentStore {
  static constexpr int mantissa_bits = 9;
  static constexpr int exponent_shift = 3 * mantissa_bits;

  // A level and the next, as floats for a kernel to load in one. The last is its own next.
  struct alignas(16) LevelPair {
    float side, first, next_side, next_first;
  };

  EnvironmentStore(const Environment& environment, std::monostate);

  std::array<LevelPair, Environment::level_count> levels{};
  std::vector<Footprint> footprints;  // of each level, side + 1 rows of side + 1
  float unit = 1;
};

// The cells of albedo_table() in rows of albedo_table_side, as two 15-bit fractions a texel.
struct AlbedoStore {
  std::vector<Footprint> specular;
  std::vector<Footprint> sheen;
};

const AlbedoStore& albedo_store();

}  // namespace rc::raster
