// An equirectangular picture as an environment.
#pragma once

#include <string_view>
#include <vector>

#include "frame/pbr/environment.h"

namespace rc {

// Linear light, in rows from the top. Its centre lies toward -z, and its right half toward +x.
struct Panorama {
  ivec2 size{0};
  std::vector<vec3> pixels;

  const vec3& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
};

// From a Radiance file, or any 8-bit picture in sRGB. Throws an InputError that starts with `name`.
Panorama decode_panorama(std::string_view bytes, std::string_view name);

// One that `is_visible` keeps more of its detail.
EnvironmentHandle make_environment(Panorama panorama, bool is_visible);

}  // namespace rc
