// The pictures that compare pairs up, and what a report says of each pair.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/file_comparison.h"
#include "golden/results.h"

namespace rc::cli {

struct PicturePair {
  std::string name;
  std::filesystem::path expected;
  std::filesystem::path actual;
  bool has_expected = true;
  bool has_actual = true;
};

// By their paths under each folder, sorted. The expected folder need not exist. Throws an
// InputError if neither folder has a picture.
std::vector<PicturePair> pair_pictures(const std::filesystem::path& expected,
                                       const std::filesystem::path& actual);

// The expected picture takes the place of a golden. Either may be missing. Throws InputError.
SceneResult compare_pair(const PicturePair& pair, const ComparisonRequest& request);

// Of what compare_pair() gave.
inline GoldenResult& golden_of(SceneResult& result) { return result.frames[0].golden.value(); }

}  // namespace rc::cli
