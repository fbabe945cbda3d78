#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "golden/report/findings.h"
#include "golden/report/reports.h"

namespace rc {
namespace {

std::string junit_case(const SceneResult& scene, const RunDescription& run) {
  const std::string start =
      fmt::format(R"(    <testcase classname="render-cube" name="{}" file="{}" time="{:.3f}")",
                  escape_markup(scene.name), escape_markup(scene.file), scene.seconds);
  const std::vector<Finding> findings = findings_of(scene, run);
  if (findings.empty()) return start + "/>\n";
  std::string text;
  for (const Finding& finding : findings) {
    text += fmt::format("{}\n", fmt::join(lines_of(finding), "\n"));
  }
  if (scene.awaits_acceptance() && !scene.accept_command.empty()) {
    text += fmt::format("If this is right, run: {}\n", scene.accept_command);
  }
  const Status status = scene.status();
  const std::string element =
      status == Status::updated
          ? fmt::format("<system-out>{}</system-out>", escape_markup(text))
          : fmt::format(R"(<{0} message="{1}">{2}</{0}>)",
                        status == Status::error ? "error" : "failure",
                        escape_markup(findings[0].headline), escape_markup(text));
  return fmt::format("{}>\n      {}\n    </testcase>\n", start, element);
}

}  // namespace

std::string junit_report(const CheckResults& results) {
  std::string content;
  double seconds = 0;
  for (const SceneResult& scene : results.scenes) {
    content += junit_case(scene, results.run);
    seconds += scene.seconds;
  }
  if (!results.orphans.empty()) {
    content += fmt::format("    <system-out>Goldens with no scene:\n{}\n</system-out>\n",
                           escape_markup(fmt::format("{}", fmt::join(results.orphans, "\n"))));
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{0}" failures="{1}" errors="{2}" time="{3:.3f}">
  <testsuite name="render-cube {5}" tests="{0}" failures="{1}" errors="{2}" time="{3:.3f}">
{4}  </testsuite>
</testsuites>
)",
                     results.scenes.size(), results.count(Status::failed),
                     results.count(Status::error), seconds, content, name_of(results.run.kind));
}

}  // namespace rc
