#include "cli/commands/picture_pairs.h"

#include <fmt/format.h>

#include <map>

#include "base/errors.h"
#include "cli/commands/reporting.h"
#include "cli/extensions.h"
#include "cli/inputs/folder_search.h"
#include "images/image_decoder.h"

namespace rc::cli {
namespace {

std::string accept_pair_command(const PicturePair& pair) {
  if (!pair.has_actual) return "rm" + shell_path(pair.expected);
  const std::string copy = "cp" + shell_path(pair.actual) + shell_path(pair.expected);
  const bool may_need_folder = !pair.has_expected && pair.name.find('/') != std::string::npos;
  return may_need_folder ? "mkdir -p" + shell_path(pair.expected.parent_path()) + " && " + copy
                         : copy;
}

SceneResult pair_result(const PicturePair& pair, GoldenResult golden) {
  golden.file = pair.expected;
  SceneResult result{
      .name = pair.name, .file = pair.actual, .accept_command = accept_pair_command(pair)};
  result.frames.push_back({.golden = std::move(golden)});
  return result;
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
  add(expected, &PicturePair::has_expected);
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

SceneResult result_of(const PicturePair& pair, FileComparison comparison, std::int64_t outliers) {
  const bool match = comparison.difference.within(outliers);
  return pair_result(pair, {.state = match ? GoldenState::equal : GoldenState::different,
                            .difference = comparison.difference,
                            .causes = std::move(comparison.causes),
                            .evidence = std::move(comparison.evidence)});
}

SceneResult compare_pair(const PicturePair& pair, const ComparisonRequest& request) {
  if (pair.has_expected && pair.has_actual) {
    return result_of(pair, compare_files(pair.expected, pair.actual, request), request.outliers);
  }
  GoldenResult golden{.state = pair.has_actual ? GoldenState::missing : GoldenState::unmatched};
  // Read even without a report, which must not change the exit code.
  const Image expected = pair.has_expected ? load_image(pair.expected) : Image();
  const Image actual = pair.has_actual ? load_image(pair.actual) : Image();
  if (request.keep == KeepEvidence::yes) golden.evidence = evidence_of(expected, actual, {}, 0);
  return pair_result(pair, std::move(golden));
}

std::string accept_folder_command(const std::filesystem::path& expected,
                                  const std::filesystem::path& actual,
                                  const std::vector<PicturePair>& pairs) {
  std::string gone;
  for (const PicturePair& pair : pairs) {
    if (!pair.has_actual) gone += shell_path(pair.expected);
  }
  return "cp -R" + shell_path(actual / ".") + shell_path(expected) +
         (gone.empty() ? "" : " && rm" + gone);
}

}  // namespace rc::cli
