// Lookups whose result is a colour in fixed point, and the steps before them.
#pragma once

#include "raster/simd/textures/lookup.h"

RC_SIMD_BEGIN

// Each leaves a level of detail in its last plane. Without `gradients`, it follows the quad.

// Gives s, t and the face.
void project_to_cube(const TexturePlan& texture, const Coordinates& directions, int count,
                     Register& out, const Gradients* gradients = nullptr);

// Gives the change in s and t along the footprint's longer side, and the number of lookups there.
void find_footprint(const TexturePlan& texture, const Coordinates& coordinates, int count,
                    Register& out, const Gradients* gradients = nullptr);

// Fixed function's lookups, in any texture. `lod` may be null where it makes no difference.
void sample(const Lookup& lookup, const Register* lod, Register& out);
void sample_along(const Lookup& lookup, const Register& lod, const Register& footprint,
                  Register& out);

// The same in a texture's store, before its swizzles. `footprint` may be null too.
void filter_store(const Lookup& lookup, const Register* lod, const Register* footprint,
                  Register& out);

// And in its `depth`.
void sample_depth(const TexturePlan& texture, const Coordinates& coordinates, const Register* lod,
                  int count, Register& out);

RC_SIMD_END
