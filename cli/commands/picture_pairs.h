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

// By their paths under each folder, sorted. Throws an InputError if neither folder has a picture.
std::vector<PicturePair> pair_pictures(const std::filesystem::path& expected,
                                       const std::filesystem::path& actual);

// The expected picture takes the place of a golden.
SceneResult result_of(const PicturePair& pair, FileComparison comparison, std::int64_t outliers);

// Either of the pair may be missing. Throws InputError.
SceneResult compare_pair(const PicturePair& pair, const ComparisonRequest& request);

// For a shell: makes the expected folder's pictures those of the actual one.
std::string accept_folder_command(const std::filesystem::path& expected,
                                  const std::filesystem::path& actual,
                                  const std::vector<PicturePair>& pairs);

}  // namespace rc::cli
