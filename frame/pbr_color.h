// Between sRGB and linear light, with the same result on every machine.
#pragma once

#include "frame/texels.h"

namespace rc {

// For x >= 0, to about 14 digits.
double power(double x, double exponent);

// The curve continues above 1. What is below 0 becomes 0.
float linear_of(float srgb);
vec3 linear_of(const vec3& srgb);
vec4 linear_of(const vec4& srgb);  // alpha stays

// The first level of 2D `texels`, with mipmaps that are averaged in linear light.
TexelsHandle with_linear_mipmaps(const TexelsHandle& texels);

}  // namespace rc
