// The two checks of a frame: against its golden, and against another backend.
#pragma once

#include <filesystem>

#include "golden/results.h"

namespace rc {

// `picture` is what to_picture() returns, and `provenance` what made it.
GoldenResult check_golden(const std::filesystem::path& golden, const Image& picture,
                          const Provenance& provenance, KeepEvidence keep);

// `ours` is the framebuffer that `rasterizer` drew of `frame`.
WitnessResult check_witness(const Frame& frame, Backend& rasterizer, const Image& ours,
                            Backend& witness, const AgreementBounds& bounds, KeepEvidence keep);

}  // namespace rc
