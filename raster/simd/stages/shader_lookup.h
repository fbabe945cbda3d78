// The lookups of a user's shader.
#pragma once

#include <array>

#include "raster/simd/textures/lookup.h"
#include "shader/code/code.h"

RC_SIMD_BEGIN

// Operands that are absent are null, and the others may hold any bits. `count` is a multiple of 16,
// in whole quads. `out` gets floats or integers, and may hold operands.
void look_up(const TexturePlan& texture, const shader::Lookup& how,
             const std::array<const Plane*, shader::lookup_operand::count>& operands, int count,
             const Channels& out);

RC_SIMD_END
