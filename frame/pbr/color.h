// Between sRGB and linear light, with the same result on every machine.
#pragma once

#include <vector>

#include "frame/texture.h"

namespace rc {

// The curve continues above 1. What is below 0 becomes 0.
float linear_of(float srgb);
vec3 linear_of(const vec3& srgb);
vec4 linear_of(const vec4& srgb);  // alpha stays

// As add_mipmaps(), for 2D images, but in linear light.
void add_srgb_mipmaps(std::vector<Texels::Level>& levels);

// As make_texture(), but mipmaps are averaged in linear light, and an `alpha` texture is white.
TextureHandle make_srgb_texture(Image image, TextureFormat format, const Sampler& sampler);

}  // namespace rc
