#include "cli/commands/reporting.h"

#include <cstdlib>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/progress.h"
#include "cli/output/console.h"
#include "cli/output/leftovers.h"
#include "golden/report/reports.h"

namespace rc::cli {
namespace {

// The page comes after the files that it links to, and then an earlier page's pictures can go.
void write_html_report(const HtmlReport& report, const std::filesystem::path& page,
                       const FileWriter& writer, Leftovers& leftovers) {
  const std::filesystem::path folder = page.parent_path() / HtmlReport::linked_folder;
  for (const auto& [name, bytes] : report.linked_files) {
    leftovers.look_beside(folder / name);
    writer.write(folder / name, bytes);
  }
  leftovers.look_beside(page);
  writer.write(page, report.page);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (is_linked_picture(name) && !report.linked_files.contains(name))
      remove(entry.path(), ignored);
  }
}

}  // namespace

std::string shell_words(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += ' ' + shell_quote(word);
  return text;
}

std::string shell_path(const std::filesystem::path& path) {
  return shell_words({path.native().starts_with('-') ? "./" + path.native() : path.native()});
}

ExitCode attempt(SceneResult& result, const std::function<void()>& work) {
  const Stopwatch stopwatch;
  ExitCode code = ExitCode::done;
  try {
    work();
    if (result.status() == Status::failed) code = ExitCode::different;
  } catch (...) {
    const Failure failure = current_failure();
    code = failure.code;
    result.error = failure.message;
  }
  result.seconds += stopwatch.seconds();
  return code;
}

void require_one_output(const ReportOptions& options) {
  if (options.json && options.junit == "-") {
    throw InputError("--junit - and --json both need standard output; give --junit a path");
  }
}

void print_results(const CheckResults& results, const ReportOptions& options) {
  if (options.junit == "-") return;
  const bool color = is_interactive(stdout) && std::getenv("NO_COLOR") == nullptr;
  print_output(options.json ? json_report(results)
                            : text_report(results, {.color = color, .brief = options.quiet}));
}

void write_reports(const CheckResults& results, const ReportOptions& options,
                   const FileWriter& writer) {
  Leftovers leftovers;
  if (options.junit) {
    leftovers.look_beside(*options.junit);
    writer.write(*options.junit, junit_report(results));
  }
  if (options.report) {
    const std::filesystem::path page = *options.report / "index.html";
    write_html_report(html_report(results), page, writer, leftovers);
    if (!options.quiet) print_note("The report is in " + page.string());
  }
  leftovers.remove();
}

}  // namespace rc::cli
