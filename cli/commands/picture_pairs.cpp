#include "cli/commands/picture_pairs.h"

#include <fmt/format.h>

#include <map>

#include "base/errors.h"
#include "cli/extensions.h"
#include "cli/inputs/folder_search.h"

namespace rc::cli {
namespace {

GoldenState state_of(const PicturePair& pair, bool match) {
  if (!pair.has_expected) return GoldenState::missing;
  if (!pair.has_actual) return GoldenState::unmatched;
  return match ? GoldenState::equal : GoldenState::different;
}

}  // namespace

std::vector<PicturePair> pair_pictures(const std::filesystem::path& expected,
                                       const std::filesystem::path& actual) {
  std::map<std::string, PicturePair> by_name;
  const auto add = [&](const std::filesystem::path& folder, bool PicturePair::*has_it) {
    for (const std::filesystem::path& file : files_under(folder, is_picture_file)) {
      const std::string name = file.lexically_relative(folder);
      const PicturePair unmatched{name, expected / name, actual / name, false, false};
      by_name.try_emplace(name, unmatched).first->second.*has_it = true;
    }
  };
  if (exists(expected)) add(expected, &PicturePair::has_expected);
  add(actual, &PicturePair::has_actual);
  if (by_name.empty()) {
    throw InputError(fmt::format("neither {} nor {} holds a picture, so nothing was compared",
                                 expected.string(), actual.string()));
  }
  std::vector<PicturePair> pairs;
  pairs.reserve(by_name.size());
  for (auto& [name, pair] : by_name) pairs.push_back(std::move(pair));
  return pairs;
}

SceneResult compare_pair(const PicturePair& pair, const ComparisonRequest& request) {
  // A picture without a partner is read too, so that --update takes none that is damaged.
  const PictureFile expected = pair.has_expected ? read_picture_file(pair.expected) : PictureFile();
  const PictureFile actual = pair.has_actual ? read_picture_file(pair.actual) : PictureFile();
  FileComparison comparison = compare_files(expected, actual, request);
  SceneResult result{.name = pair.name, .file = pair.actual};
  result.frames.push_back(
      {.golden =
           GoldenResult{.file = pair.expected,
                        .state = state_of(pair, comparison.difference.within(request.outliers)),
                        .difference = comparison.difference,
                        .causes = std::move(comparison.causes),
                        .explain_command = std::move(comparison.explain_command),
                        .evidence = std::move(comparison.evidence)}});
  return result;
}

}  // namespace rc::cli
