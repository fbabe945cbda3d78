#include "scenes/environment/studio_sky.h"

#include <memory>
#include <utility>

namespace rc {

// Written by bake_studio.cpp: each level's side, and the texels of one level after another.
extern const int studio_sides[];
extern const float studio_greys[];

namespace {

EnvironmentHandle unpack_studio() {
  Environment::Levels levels;
  const float* grey = studio_greys;
  for (int level = 0; level < Environment::level_count; ++level) {
    levels[level] = OctahedralMap(studio_sides[level]);
    for (vec3& texel : levels[level].texels) texel = vec3(*grey++);
  }
  return std::make_shared<const Environment>(std::move(levels));
}

}  // namespace

EnvironmentHandle studio_environment() {
  static const EnvironmentHandle studio = unpack_studio();
  return studio;
}

}  // namespace rc
