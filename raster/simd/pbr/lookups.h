// Bilinear lookups in the tables of environment_store.h.
#pragma once

#include "frame/pbr/albedo.h"
#include "raster/plan/pbr/environment_store.h"
#include "raster/simd/color.h"

RC_SIMD_BEGIN

// `index` holds whole numbers.
template <class Record>
RC_INLINE Words load_indexed(const Record* records, Float index) {
  std::array<std::int32_t, lanes> indices;
  store(round_to_int(index), indices.data());
  return load_records([&](int lane) RC_LAMBDA { return records + indices[lane]; });
}

struct Albedos {
  Float of_f0, of_f90;
};

RC_INLINE Albedos look_up_albedos(const Footprint* cells, Float nv, Float roughness) {
  constexpr float last = albedo_table_side - 1;
  const Float x = clamp(nv, 0.0F, 1.0F) * last;
  const Float y = clamp(roughness, 0.0F, 1.0F) * last;
  const Words cell = load_indexed(cells, floor(y) * float{albedo_table_side} + floor(x));
  const Pair across = to_fixed_twice(x - floor(x));
  const Pair albedos =
      mix(mix(as<Pair>(cell.w0), as<Pair>(cell.w1), across),
          mix(as<Pair>(cell.w2), as<Pair>(cell.w3), across), to_fixed_twice(y - floor(y)));
  return {low_half(albedos) * (1.0F / fixed_one), high_half(albedos) * (1.0F / fixed_one)};
}

// From 0 to 1 across an OctahedralMap, without its border.
struct OctahedralPoint {
  Float u, v;
};

RC_INLINE OctahedralPoint unfold(const Vec3& d) {
  const Float scale = 0.5F / max(abs(d.x) + abs(d.y) + abs(d.z), tiny);
  const Float below = max(-d.y, 0.0F);
  const auto coordinate = [&](Float c) RC_LAMBDA {
    return clamp((c + select(c < 0.0F, -below, below)) * scale + 0.5F, 0.0F, 1.0F);
  };
  return {coordinate(d.x), coordinate(d.z)};
}

// In the store's unit.
RC_INLINE Vec3 look_up_level(const EnvironmentStore& environment, Float side, Float first,
                             OctahedralPoint point) {
  constexpr int bits = EnvironmentStore::mantissa_bits;
  constexpr int mask = (1 << bits) - 1;
  const Float x = point.u * side + 0.5F;
  const Float y = point.v * side + 0.5F;
  const Words footprint =
      load_indexed(environment.footprints.data(), first + floor(y) * (side + 1.0F) + floor(x));

  // Green and blue stay where they are in the word, and are scaled down once, at the end.
  const auto weigh = [](Float word, Float weight) RC_LAMBDA {
    const Int texel = as<Int>(word);
    const Int exponent = texel >> EnvironmentStore::exponent_shift;
    return Vec3{to_float(texel & mask), to_float(texel & mask << bits),
                to_float(texel & mask << 2 * bits)} *
           (as<Float>((exponent + 127) << 23) * weight);
  };
  const Float right = x - floor(x);
  const Float down = y - floor(y);
  const Float left = 1.0F - right;
  const Float up = 1.0F - down;
  const Vec3 sum = (weigh(footprint.w0, left * up) + weigh(footprint.w1, right * up)) +
                   (weigh(footprint.w2, left * down) + weigh(footprint.w3, right * down));
  return {sum.x, sum.y * (1.0F / (1 << bits)), sum.z * (1.0F / (1 << 2 * bits))};
}

RC_INLINE Vec3 look_up_level(const EnvironmentStore& environment, int level,
                             const Vec3& direction) {
  const EnvironmentStore::LevelPair& pair = environment.levels[level];
  return look_up_level(environment, pair.side, pair.first, unfold(direction));
}

// Between the two levels nearest to a roughness.
RC_INLINE Vec3 look_up_specular(const EnvironmentStore& environment, const Vec3& direction,
                                Float roughness) {
  const Float level = clamp(roughness, 0.0F, 1.0F) * float{Environment::level_count - 1};
  const Words pair = load_indexed(environment.levels.data(), floor(level));
  const OctahedralPoint point = unfold(direction);
  const Float rougher = level - floor(level);
  return look_up_level(environment, pair.w0, pair.w1, point) * (1.0F - rougher) +
         look_up_level(environment, pair.w2, pair.w3, point) * rougher;
}

RC_SIMD_END
