// What the workloads are made of.
#pragma once

#include <vector>

#include "frame/frame.h"
#include "frame/mesh.h"

namespace rc::bench {

inline constexpr ivec2 full_hd(1920, 1080);
inline const mat4 lens = perspective(45, 16.0 / 9, 0.5, 200);

mat4 place(const dvec3& position, double degrees, const dvec3& axis, double scale = 1);

// Waves of colour with a little noise, 512 texels square.
TextureHandle waves(int seed, MinFilter filter, vec4 middle = vec4(0.5F), vec4 depth = vec4(0.4F));

MeshHandle square(vec2 half_size, vec2 repeats);
MeshHandle torus(int around, int across);
Lighting lit_by(std::vector<Light> lights);
Frame frame_of(std::vector<Draw> draws, vec4 background = {0, 0, 0, 1});

}  // namespace rc::bench
