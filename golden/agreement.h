// The rule by which the rasterizer and a GL driver count as drawing the same picture.
#pragma once

#include <cstdint>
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
  double mean_error = 0;  // signed, over the pixels drawn, of the channel in which it is largest
  std::string failure;    // why they disagree; empty if they agree

  bool agrees() const { return failure.empty(); }
};

// The colours that a backend drew of a frame.
struct Rendering {
  Backend& backend;
  const Image& colors;
};

// Both backends draw the frame again, nudged, to find the reason for each outlier. Throws a
// BackendError if the witness is an OpenGL backend that runs on the project's own driver.
Agreement judge_agreement(const Frame& frame, const Rendering& ours, const Rendering& theirs,
                          const AgreementBounds& bounds = {});

// The same error, for a command to raise before it starts.
void require_independent(const Backend& witness);

}  // namespace rc
