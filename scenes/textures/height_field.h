// A height map at its full depth, and the textures that bump mapping derives from it.
#pragma once

#include <cstdint>
#include <vector>

#include "frame/texture.h"

namespace rc {

struct HeightField {
  ivec2 size{0};
  std::vector<std::uint16_t> heights;  // rows from the top; 65535 is 1
  Sampler sampler;                     // the border's height is its red
};

// H/2 and (1 - H)/2.
struct EmbossMaps {
  TextureHandle half;
  TextureHandle inverted_half;
};

EmbossMaps make_emboss_maps(const HeightField& field);

// From the differences between a texel's neighbours, across and up.
vec3 normal_of_slope(vec2 differences);

// Green points toward growing v.
TextureHandle make_normal_map(const HeightField& field, float bump_scale);

}  // namespace rc
