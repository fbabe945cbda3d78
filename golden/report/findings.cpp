#include "golden/report/findings.h"

#include <fmt/format.h>

#include "base/text.h"

namespace rc {
namespace {

std::string golden_headline(const GoldenResult& golden) {
  if (golden.written) {
    return (golden.state == GoldenState::missing ? "created " : "updated ") + golden.file;
  }
  switch (golden.state) {
    case GoldenState::missing: return fmt::format("the golden {} is missing", golden.file);
    case GoldenState::unreadable: return "the golden cannot be read";
    default: return "differs from " + golden.file;
  }
}

Finding golden_finding(const GoldenResult& golden) {
  Finding finding{.headline = golden_headline(golden), .evidence = &golden.evidence};
  if (golden.state == GoldenState::unreadable) finding.details.push_back(golden.read_error);
  if (golden.state != GoldenState::different) return finding;
  finding.details.push_back(describe(golden.difference));
  for (const Cause& cause : golden.causes) finding.details.push_back(cause.message);
  if (golden.difference.same_size()) {
    finding.pixel = golden.difference.largest_at;
  } else {
    const ivec2 size = golden.difference.expected_size;
    finding.details.push_back(
        fmt::format("--size {}x{} checks at the golden's size", size.x, size.y));
  }
  return finding;
}

Finding witness_finding(const WitnessResult& witness) {
  const Agreement& agreement = witness.agreement;
  return {.headline = fmt::format("disagrees with {}: {}", witness.backend, agreement.failure),
          .details = {witness.first_draw
                          ? fmt::format("they first disagree at draw {}, {}",
                                        witness.first_draw->index, witness.first_draw->label)
                          : "they disagree before anything is drawn",
                      describe(witness.difference), "the GL driver is " + witness.renderer},
          .pixel = agreement.unexplained > 0 ? agreement.first_unexplained
                                             : witness.difference.largest_at,
          .evidence = &witness.evidence,
          .expected_name = witness.backend,
          .actual_name = "raster"};
}

Finding blank_finding(const SceneResult& scene) {
  return {.headline = "the picture is blank: only the background shows",
          .details = {scene.animated ? "check the camera, or leave this frame out of check.frames"
                                     : "check the camera, the lights and the culling"}};
}

std::string explain_command(const SceneResult& scene, const FrameResult& frame, ivec2 pixel) {
  return fmt::format("render-cube explain {}{} --size {}x{} --pixel {},{}", shell_quote(scene.file),
                     scene.animated ? fmt::format(" --frames {}", frame.frame) : "", frame.size.x,
                     frame.size.y, pixel.x, pixel.y);
}

}  // namespace

std::vector<Finding> findings_of(const SceneResult& scene) {
  std::vector<Finding> findings;
  if (!scene.error.empty()) findings.push_back({.headline = scene.error});
  for (const FrameResult& frame : scene.frames) {
    const auto add = [&](Finding finding) {
      if (scene.animated) finding.headline.insert(0, fmt::format("frame {}: ", frame.frame));
      if (finding.pixel && frame.status() == Status::failed) {
        finding.command = explain_command(scene, frame, *finding.pixel);
      }
      findings.push_back(std::move(finding));
    };
    const auto& witness = frame.witness;
    const auto& golden = frame.golden;
    if (frame.blank) add(blank_finding(scene));
    if (witness && !witness->agreement.agrees()) add(witness_finding(*witness));
    if (golden && golden->state != GoldenState::equal) add(golden_finding(*golden));
  }
  return findings;
}

std::vector<std::string> lines_of(const Finding& finding) {
  std::vector<std::string> lines{finding.headline};
  for (const std::string& detail : finding.details) lines.push_back("  " + detail);
  if (!finding.command.empty()) lines.push_back("  look closer: " + finding.command);
  return lines;
}

std::string remark_on(const SceneResult& scene) {
  std::vector<std::string> parts;
  if (scene.animated) parts.push_back(counted(std::ssize(scene.frames), "frame"));
  std::string backend;
  std::int64_t outliers = 0;
  for (const FrameResult& frame : scene.frames) {
    if (!frame.witness) continue;
    const Agreement& agreement = frame.witness->agreement;
    backend = frame.witness->backend;
    outliers += agreement.on_edges + agreement.on_thresholds + agreement.unexplained;
  }
  if (!backend.empty()) {
    parts.push_back(fmt::format("agrees with {}, {}", backend, counted(outliers, "outlier")));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string summary_of(const CheckResults& results) {
  std::vector<std::string> parts;
  for (const Status status : {Status::passed, Status::updated, Status::failed, Status::error}) {
    const int count = results.count(status);
    if (count == 0) continue;
    parts.push_back(status == Status::error ? counted(count, "error")
                                            : fmt::format("{} {}", count, name_of(status)));
  }
  std::string summary =
      fmt::format("{}: {}", counted(std::ssize(results.scenes), "scene"), fmt::join(parts, ", "));
  if (results.orphans.empty()) return summary;
  return fmt::format("{}; {} with no scene", summary,
                     counted(std::ssize(results.orphans), "golden"));
}

}  // namespace rc
