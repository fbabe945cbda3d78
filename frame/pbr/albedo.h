// How much of a uniform white environment each lobe reflects: the second factor of the split sum.
#pragma once

#include <array>

#include "base/math.h"

namespace rc {

inline constexpr int albedo_table_side = 32;

// Sheen is never smoother than this: its lobe would be all at the horizon.
inline constexpr float least_sheen_roughness = 0.07F;

// Rows run from a roughness of 0 to 1, and columns from an N.V of 0 to 1, both ends included. The
// specular lobe reflects f0 * x + f90 * y after one bounce, and white sheen reflects z.
using AlbedoTable = std::array<std::array<vec3, albedo_table_side>, albedo_table_side>;

const AlbedoTable& albedo_table();

}  // namespace rc
