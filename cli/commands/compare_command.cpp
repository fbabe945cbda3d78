#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/commands/picture_pairs.h"
#include "cli/commands/reporting.h"
#include "cli/extensions.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "cli/output/report_files.h"
#include "golden/report/reports.h"

namespace rc::cli {
namespace {

ComparisonRequest request_of(const CompareOptions& options) {
  return {.tolerance = options.tolerance,
          .outliers = options.outliers,
          .hidden = options.visible ? HiddenColor::ignored : HiddenColor::counts,
          .keep = options.report ? KeepEvidence::yes : KeepEvidence::no,
          .diff = options.diff.has_value()};
}

RunDescription describe_comparison(const CompareOptions& options) {
  RunDescription run{.kind = RunKind::compare,
                     .command = "render-cube" + shell_words(options.arguments),
                     .facts = {{"Expected", options.expected},
                               {"Actual", options.actual},
                               {"Tolerance", counted(options.tolerance, "level")},
                               {"Outliers allowed", std::to_string(options.outliers)}}};
  if (options.visible) run.facts.emplace_back("Colour where alpha is 0", "ignored");
  return run;
}

ExitCode compare_two_files(const CompareOptions& options, const ReportOptions& reports,
                           const FileWriter& writer) {
  const bool output_is_taken = options.diff == "-" || options.junit == "-";
  if (options.diff == "-" && (options.json || options.junit == "-")) {
    throw InputError(fmt::format("--diff - and {} both need standard output; give --diff a path",
                                 options.json ? "--json" : "--junit -"));
  }
  writer.inputs().add(options.expected);
  writer.inputs().add(options.actual);
  if (options.diff) {
    writer.inputs().protect_from(*options.diff);
    require_png_destination("--diff", *options.diff);
  }
  FileComparison comparison = compare_files(options.expected, options.actual, request_of(options));
  const bool match = comparison.difference.within(options.outliers);
  if (options.json) {
    print_output(json_report(comparison, options.outliers));
  } else if (!match || !options.quiet) {
    (output_is_taken ? print_message : print_output)(text_report(comparison, options.outliers));
  }
  if (options.diff && comparison.difference.same_size()) {
    writer.write(*options.diff, comparison.evidence.diff);
  } else if (options.diff) {
    print_warning("pictures of different sizes have no diff, so none was written");
  }
  const PicturePair pair{options.actual.filename(), options.expected, options.actual};
  write_reports({.scenes = {result_of(pair, std::move(comparison), options.outliers)},
                 .run = describe_comparison(options)},
                reports, writer);
  return match ? ExitCode::done : ExitCode::different;
}

// Of a pair that fails. Unless a report needs it, the diff is not kept.
void write_diff(SceneResult& result, const CompareOptions& options, const FileWriter& writer) {
  std::optional<GoldenResult>& golden = result.frames[0].golden;
  if (!options.diff || !golden || golden->evidence.diff.empty()) return;
  const bool failed = result.status() == Status::failed;
  std::filesystem::path path = *options.diff / result.name;
  if (!has_extension(path, {".png"})) path += ".png";
  if (failed) writer.write(path, golden->evidence.diff);
  if (!failed || !options.report) golden->evidence = {};
}

ExitCode compare_folders(const CompareOptions& options, const ReportOptions& reports,
                         const FileWriter& writer) {
  if (options.diff == "-") throw InputError("--diff -: two folders need a folder for their diffs");
  const std::vector<PicturePair> pairs = pair_pictures(options.expected, options.actual);
  for (const PicturePair& pair : pairs) {
    writer.inputs().add(pair.expected);
    writer.inputs().add(pair.actual);
  }
  CheckResults results{.scenes = std::vector<SceneResult>(pairs.size()),
                       .run = describe_comparison(options)};
  results.run.accept_command = accept_folder_command(options.expected, options.actual, pairs);
  std::vector<ExitCode> codes(pairs.size());
  const int threads = thread_count({});
  run_on_workers(threads, threads, pairs.size(), [&](int /*worker*/, std::size_t item) {
    SceneResult& result = results.scenes[item] = {pairs[item].name, pairs[item].actual};
    codes[item] = attempt(result, [&] {
      result = compare_pair(pairs[item], request_of(options));
      write_diff(result, options, writer);
    });
  });
  print_results(results, reports);
  write_reports(results, reports, writer);
  return std::ranges::max(codes);
}

}  // namespace

ExitCode run(const CompareOptions& options, const FileWriter& writer) {
  begin_reports(options.junit, options.report, writer);
  const ReportOptions reports{options.report, options.junit, options.json, options.quiet};
  reports.require_one_output();
  std::error_code ignored;
  const bool is_folder = is_directory(options.expected, ignored);
  if (is_folder == is_directory(options.actual, ignored)) {
    return (is_folder ? compare_folders : compare_two_files)(options, reports, writer);
  }
  if (!is_folder && !exists(options.expected, ignored)) {
    throw InputError(fmt::format("{}: no such folder; if the new pictures are right, run: {}",
                                 options.expected.string(),
                                 accept_folder_command(options.expected, options.actual, {})));
  }
  const std::filesystem::path& other = is_folder ? options.actual : options.expected;
  throw InputError(fmt::format("{}: {}; compare takes two pictures or two folders", other.string(),
                               exists(other, ignored) ? "not a folder" : "no such folder"));
}

}  // namespace rc::cli
