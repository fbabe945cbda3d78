// Values for a batch of fragments or vertices.
#pragma once

#include <array>

namespace rc::raster {

inline constexpr int batch_size = 256;

// One float, or two 16-bit channels, for each. The padding staggers the cache sets.
struct alignas(64) Plane {
  std::array<float, batch_size + 16> values;
};
using Register = std::array<Plane, 4>;

}  // namespace rc::raster
