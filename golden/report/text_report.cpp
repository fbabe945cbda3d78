#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "golden/report/findings.h"
#include "golden/report/reports.h"

namespace rc {
namespace {

struct Badge {
  std::string_view word;
  int ansi_color;
};

constexpr std::array<Badge, 4> status_badges{
    {{"ok", 32}, {"updated", 36}, {"FAILED", 31}, {"ERROR", 31}}};
constexpr int badge_width = 9;

// Of a scene. The rest get their headline only, as the frames of an animation mostly fail alike.
constexpr std::size_t detailed_findings = 4;

std::string badge_line(Badge badge, std::string_view text, TextStyle style) {
  std::string word = fmt::format("{:{}}", badge.word, badge_width);
  if (style.color) word = fmt::format("\x1b[{}m{}\x1b[0m", badge.ansi_color, word);
  return word + printable(text) + '\n';
}

std::string indented_line(std::string_view text) {
  return std::string(badge_width, ' ') + printable(text) + '\n';
}

std::string scene_lines(const SceneResult& scene, const RunDescription& run, TextStyle style) {
  const Status status = scene.status();
  const std::string remark = status == Status::passed ? remark_on(scene) : "";
  std::string text =
      badge_line(status_badges[static_cast<int>(status)],
                 remark.empty() ? scene.name : fmt::format("{}  ({})", scene.name, remark), style);
  for (const std::string& warning : scene.warnings) text += indented_line("warning: " + warning);
  const std::vector<Finding> findings = findings_of(scene, run);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    std::vector<std::string> lines = lines_of(findings[i]);
    if (i >= detailed_findings) lines.resize(1);
    for (const std::string& line : lines) text += indented_line(line);
  }
  return text;
}

}  // namespace

std::string text_report(const CheckResults& results, TextStyle style) {
  std::string text;
  // The worst come last, where a terminal or the tail of a log shows them.
  for (const Status status : {Status::passed, Status::updated, Status::failed, Status::error}) {
    for (const SceneResult& scene : results.scenes) {
      const bool is_dull = status == Status::passed && scene.warnings.empty();
      if (scene.status() != status || (style.brief && is_dull)) continue;
      text += scene_lines(scene, results.run, style);
    }
  }
  for (const std::string& orphan : results.orphans) {
    text += badge_line({"orphan", 33}, orphan + " has no scene", style);
  }
  if (style.brief) return text;
  text += fmt::format("\n{}\n", summary_of(results));
  if (!results.awaits_acceptance()) return text;
  const RunDescription& run = results.run;
  const std::string offer = "If the new pictures are right, run";
  if (run.kind == RunKind::check) return text + offer + " again with --update.\n";
  if (run.accept_command.empty()) return text;
  return fmt::format("{}{}: {}\n", text, offer, printable(run.accept_command));
}

std::string text_report(const GoldenResult& comparison, std::int64_t outliers) {
  const Difference& difference = comparison.difference;
  std::string text = fmt::format("{}: {}\n", difference.within(outliers) ? "match" : "MISMATCH",
                                 describe(difference));
  if (difference.differing > 0 && (difference.tolerance > 0 || outliers > 0)) {
    text +=
        fmt::format("  {} beyond the tolerance of {}, and {} allowed\n",
                    counted(difference.beyond_tolerance, "pixel"), difference.tolerance, outliers);
  }
  for (const Cause& cause : comparison.causes) {
    text += fmt::format("  {}\n", printable(cause.message));
  }
  if (!difference.within(outliers) && !comparison.explain_command.empty()) {
    text += fmt::format("  look closer: {}\n", printable(comparison.explain_command));
  }
  return text;
}

}  // namespace rc
