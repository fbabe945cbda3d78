#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/commands/picture_pairs.h"
#include "cli/commands/picture_update.h"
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

void print_verdict(const SceneResult& result, const GoldenResult& golden,
                   const CompareOptions& options) {
  const bool match = golden.state == GoldenState::equal;
  if (options.json) {
    print_output(json_report(golden));
  } else if (!match || !options.quiet) {
    const bool output_is_taken = options.diff == "-" || options.junit == "-";
    (output_is_taken ? print_message : print_output)(text_report(golden, options.outliers));
  }
  if (match || options.json || options.quiet || result.accept_command.empty()) return;
  print_note("If the new picture is right, run: " + result.accept_command);
}

void require_room_for_diff(const std::filesystem::path& diff, const CompareOptions& options) {
  if (diff == "-" && (options.json || options.update || options.junit == "-")) {
    const char* other = options.update ? "--update" : "--junit -";
    throw InputError(fmt::format("--diff - and {} both need standard output; give --diff a path",
                                 options.json ? "--json" : other));
  }
  InputFiles compared;
  compared.add(options.expected);
  compared.add(options.actual);
  compared.protect_from(diff);
  require_png_destination("--diff", diff);
}

ExitCode compare_two_files(const CompareOptions& options, const FileWriter& writer) {
  if (options.diff) require_room_for_diff(*options.diff, options);
  writer.inputs().add(options.actual);
  const PicturePair pair{options.actual.filename(), options.expected, options.actual,
                         !options.update || exists(options.expected)};
  CheckResults results{.scenes = {compare_pair(pair, request_of(options))},
                       .run = describe_comparison(options)};
  SceneResult& result = results.scenes[0];
  result.accept_command = accept_pair_command(pair);
  const GoldenResult& golden = golden_of(result);
  const ExitCode code =
      settle({pair}, results.scenes, {results.passed() ? ExitCode::done : ExitCode::different},
             options.update, writer);
  if (options.update) {
    print_results(results, options);
  } else {
    print_verdict(result, golden, options);
  }
  if (options.diff && golden.difference.same_size()) {
    writer.write(*options.diff, golden.evidence.diff);
  } else if (options.diff && pair.has_expected) {
    print_warning("pictures of different sizes have no diff, so none was written");
  }
  write_reports(results, options, writer);
  return code;
}

// Of a pair that fails. Unless a report needs it, the diff is not kept.
void write_diff(SceneResult& result, const CompareOptions& options, const InputFiles& expected,
                const FileWriter& writer) {
  Evidence& evidence = golden_of(result).evidence;
  if (!options.diff || evidence.diff.empty()) return;
  const bool failed = result.status() == Status::failed;
  std::filesystem::path path = *options.diff / result.name;
  if (!has_extension(path, {".png"})) path += ".png";
  if (failed) {
    expected.protect_from(path);
    writer.write(path, evidence.diff);
  }
  if (!failed || !options.report) evidence = {};
}

ExitCode compare_folders(const CompareOptions& options, const FileWriter& writer) {
  if (options.diff == "-") throw InputError("--diff -: two folders need a folder for their diffs");
  const std::vector<PicturePair> pairs = pair_pictures(options.expected, options.actual);
  const std::string objection = objection_to_update(options, pairs);
  if (options.update && !objection.empty()) throw InputError(objection);
  InputFiles expected;
  for (const PicturePair& pair : pairs) {
    expected.add(pair.expected);
    writer.inputs().add(pair.actual);
  }
  CheckResults results{.scenes = std::vector<SceneResult>(pairs.size()),
                       .run = describe_comparison(options)};
  if (objection.empty()) results.run.accept_command = accept_all_command(options);
  std::vector<ExitCode> codes(pairs.size());
  const int threads = thread_count({});
  run_on_workers(threads, threads, pairs.size(), [&](int /*worker*/, std::size_t item) {
    SceneResult& result = results.scenes[item] = {pairs[item].name, pairs[item].actual};
    codes[item] = attempt(result, [&] {
      result = compare_pair(pairs[item], request_of(options));
      result.accept_command = accept_pair_command(pairs[item]);
      write_diff(result, options, expected, writer);
    });
  });
  const ExitCode code = settle(pairs, results.scenes, std::move(codes), options.update, writer);
  print_results(results, options);
  write_reports(results, options, writer);
  return code;
}

}  // namespace

ExitCode run(const CompareOptions& options, const FileWriter& writer) {
  begin_reports(options.junit, options.report, writer);
  require_one_output(options);
  std::error_code ignored;
  const bool is_folder = is_directory(options.actual, ignored);
  const bool is_first_run =
      status(options.expected, ignored).type() == std::filesystem::file_type::not_found &&
      exists(options.actual, ignored);
  if (is_first_run && !options.update) {
    throw InputError(fmt::format("{}: no such {}; if the new {} right, run: {}",
                                 options.expected.string(), is_folder ? "folder" : "file",
                                 is_folder ? "pictures are" : "picture is",
                                 accept_all_command(options)));
  }
  if (is_first_run || is_folder == is_directory(options.expected, ignored)) {
    return (is_folder ? compare_folders : compare_two_files)(options, writer);
  }
  const std::filesystem::path& other = is_folder ? options.expected : options.actual;
  throw InputError(fmt::format("{}: {}; compare takes two pictures or two folders", other.string(),
                               exists(other, ignored) ? "not a folder" : "no such folder"));
}

}  // namespace rc::cli
