// Lookups in any texture, at its own precision. They heed its swizzles.
#pragma once

#include "raster/simd/textures/lookup.h"

RC_SIMD_BEGIN

// `lod` may be null where it makes no difference, and `footprint` unless the filter is anisotropic.
void filter_floats(const Lookup& lookup, const Register* lod, const Register* footprint,
                   const Channels& out);

// The coordinates are integers, as are the levels or the samples. The channels
// of a texel that is not there are zeros.
void fetch_texels(const Lookup& lookup, const Plane& levels, const Channels& out);

RC_SIMD_END
