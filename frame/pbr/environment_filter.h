// Convolves an environment with the GGX lobe.
//
// Random samples would find a sun at some texels and miss it at others. Here all the light counts
// toward every texel, as in a Barnes-Hut sum: a quadtree merges what lies far from the lobe's axis.
#pragma once

#include <vector>

#include "frame/pbr/environment.h"

namespace rc {

class EnvironmentFilter {
 public:
  // The finest patches are `leaves` to a side: a power of two, and no more than the map has.
  EnvironmentFilter(const OctahedralMap& radiance, int leaves);

  // For normal = view = reflection, as in Karis's split sum (2013). `side` is a multiple of 4.
  OctahedralMap convolve(float roughness, int side) const;

  // A square of the map, as one light.
  struct Patch {
    vec3 direction{0};  // of its centre of brightness, so that a sun stays where it is
    float solid_angle = 0;
    vec3 flux{0};
  };

 private:
  struct Cone;
  void gather(const Cone& cone, int depth, ivec2 place, std::vector<Patch>& patches) const;

  std::vector<std::vector<Patch>> tree_;  // at depth d, 2^d patches a side
};

}  // namespace rc
