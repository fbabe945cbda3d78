// The stages that clear fragments' bits from a batch's pieces.
#pragma once

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

void test_alpha(FragmentBatch batch, const Register& color);
void alpha_to_coverage(const FragmentBatch& batch, const Register& color);

// Those whose alpha is 0.
void discard_uncovered(const FragmentBatch& batch, const Register& coverage);

RC_SIMD_END
