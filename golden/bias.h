// Whether one picture is brighter than the other, which no tolerance of single pixels shows.
#pragma once

#include "golden/agreement.h"

namespace rc {

struct Bias {
  double mean = 0;  // as Agreement::mean_error
  bool is_too_large = false;
};

// Errors beyond `tolerance` are left out. `is_amplified` says that the frame amplifies rounding.
Bias find_bias(const Frame& frame, const Image& ours, const Rendering& theirs, int tolerance,
               bool is_amplified);

}  // namespace rc
