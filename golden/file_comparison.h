// Two picture files, compared at their full bit depth.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "golden/causes.h"
#include "golden/evidence.h"

namespace rc {

struct ComparisonRequest {
  int tolerance = 0;
  std::int64_t outliers = 0;  // pixels allowed beyond it
  HiddenColor hidden = HiddenColor::counts;
  KeepEvidence keep = KeepEvidence::no;
  bool diff = false;  // keep that much evidence, even of a match
};

struct FileComparison {
  Difference difference;
  std::vector<Cause> causes;  // if the pictures differ and both record what made them
  Evidence evidence;
};

// Throws InputError.
FileComparison compare_files(const std::filesystem::path& expected,
                             const std::filesystem::path& actual, const ComparisonRequest& request);

}  // namespace rc
