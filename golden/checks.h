// The three comparisons: with a golden, with another backend, and of two files.
#pragma once

#include <filesystem>

#include "golden/results.h"

namespace rc {

// Whether a failure keeps its pictures.
enum class KeepEvidence { no, yes };

// `picture` is what to_picture() returns, and `provenance` what made it.
GoldenResult check_golden(const std::filesystem::path& golden, const Image& picture,
                          const Provenance& provenance, KeepEvidence keep);

// `ours` is the framebuffer that `rasterizer` drew of `frame`.
WitnessResult check_witness(const Frame& frame, Backend& rasterizer, const Image& ours,
                            Backend& witness, const AgreementBounds& bounds, KeepEvidence keep);

struct FileComparison {
  Difference difference;
  std::vector<Cause> causes;  // if the pictures differ and both record what made them
  std::string diff;           // a PNG file, if asked for and the sizes are the same
};

// Of any two image files, at their full bit depth. Throws InputError.
FileComparison compare_files(const std::filesystem::path& expected,
                             const std::filesystem::path& actual, int tolerance, KeepEvidence keep);

}  // namespace rc
