#include "base/errors.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "golden/report/reports.h"

namespace rc::cli {

ExitCode run(const CompareOptions& options, const FileWriter& writer) {
  const bool diff_is_output = options.diff == "-";
  if (diff_is_output && options.json) {
    throw InputError("--diff - and --json both need standard output; give --diff a path");
  }
  if (options.diff) {
    InputFiles inputs;
    inputs.add(options.expected);
    inputs.add(options.actual);
    inputs.protect_from(*options.diff);
    require_png_destination("--diff", *options.diff);
  }
  const FileComparison comparison =
      compare_files(options.expected, options.actual, options.tolerance,
                    options.diff ? KeepEvidence::yes : KeepEvidence::no);
  const bool match = comparison.difference.within(options.outliers);
  if (options.json) {
    print_output(json_report(comparison, options.outliers));
  } else if (!match || !options.quiet) {
    (diff_is_output ? print_message : print_output)(text_report(comparison, options.outliers));
  }
  if (options.diff && comparison.difference.same_size()) {
    writer.write(*options.diff, comparison.diff);
  } else if (options.diff) {
    print_warning("pictures of different sizes have no diff, so none was written");
  }
  return match ? ExitCode::done : ExitCode::different;
}

}  // namespace rc::cli
