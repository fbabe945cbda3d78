#include "cli/output/report_files.h"

#include <fmt/format.h>

#include <fstream>
#include <string>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/extensions.h"
#include "models/foreign_formats.h"
#include "models/model.h"

namespace rc::cli {
namespace {

struct ReportKind {
  std::string_view sign;  // near the start of every such report, in lower case
  std::string_view unfinished;
};

constexpr ReportKind junit_kind{"<testsuite", R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="0" errors="1">
  <testsuite name="render-cube" tests="1" failures="0" errors="1">
    <testcase name="run"><error message="The run did not finish; see its log"/></testcase>
  </testsuite>
</testsuites>
)"};

constexpr ReportKind page_kind{"<!doctype html", R"(<!doctype html>
<html lang="en">
<title>render-cube: unfinished</title>
<h1>The run did not finish</h1>
<p>It is still going, or it stopped early; see its log.</p>
</html>
)"};

bool is_named_like_an_input(const std::filesystem::path& path) {
  return is_model_file(path) || is_foreign_model(path) || is_picture_file(path) ||
         is_scene_file(path) || has_extension(path, {".bin", ".gif", ".hdr", ".mtl"});
}

void begin_report(const std::filesystem::path& path, const ReportKind& kind,
                  const FileWriter& writer) {
  std::error_code ignored;
  if (path == "-" || is_stream(path) || !is_regular_file(path, ignored)) return;
  std::string start(256, '\0');
  std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  if (lower_case(start).find(kind.sign) != std::string::npos) {
    writer.write(path, kind.unfinished);
  } else if (!is_empty(path, ignored) && is_named_like_an_input(link_target(path))) {
    throw InputError(
        fmt::format("{}: will not write over an input, or what may be one; choose another name",
                    path.string()));
  }
}

}  // namespace

void begin_reports(const std::optional<std::filesystem::path>& junit,
                   const std::optional<std::filesystem::path>& report_folder,
                   const FileWriter& writer) {
  if (report_folder) begin_report(*report_folder / "index.html", page_kind, writer);
  if (junit) begin_report(*junit, junit_kind, writer);
  if (junit && report_folder &&
      weakly_canonical(absolute(*junit)) ==
          weakly_canonical(absolute(*report_folder / "index.html"))) {
    throw InputError(fmt::format("--junit and --report would both write {}", junit->string()));
  }
}

}  // namespace rc::cli
