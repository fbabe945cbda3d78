// The rule by which the rasterizer and a GL driver count as drawing the same picture.
#pragma once

#include <optional>
#include <string>

#include "frame/backend.h"

namespace rc {

// A scene's own bounds, in place of the rule's.
struct AgreementBounds {
  std::optional<int> tolerance;  // levels; else 2, or 4 where passes or scales amplify rounding
  std::optional<int> outliers;   // pixels allowed beyond it, with or without a reason
};

struct Agreement {
  int tolerance = 0;
  std::int64_t on_edges = 0;       // beyond the tolerance, but on an edge or between nearest texels
  std::int64_t on_thresholds = 0;  // likewise, on the threshold of a mip level or of a test
  std::int64_t unexplained = 0;
  ivec2 first_unexplained{-1};
  double mean_error = 0;  // signed, of the channel in which it is largest
  std::string failure;    // why they disagree; empty if they agree

  bool agrees() const { return failure.empty(); }
};

// `ours` is the framebuffer that `rasterizer` drew of `frame`, and `theirs` another of that size.
// The rasterizer draws the frame again, nudged, to find the reason for each outlier.
Agreement judge_agreement(const Frame& frame, Backend& rasterizer, const Image& ours,
                          const Image& theirs, const AgreementBounds& bounds = {});

}  // namespace rc
