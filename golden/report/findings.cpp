#include "golden/report/findings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"

namespace rc {
namespace {

// Then only what the golden records of its model has failed it.
bool differs_in_no_pixel(const GoldenResult& golden) {
  return golden.state == GoldenState::different && golden.difference.same_size() &&
         golden.difference.differing == 0;
}

std::string extent_of(const Difference& difference) {
  if (!difference.same_size()) return describe(difference);
  return fmt::format("{} off by up to {}", counted(difference.differing, "pixel"),
                     counted(difference.largest, "level"));
}

std::string golden_headline(const GoldenResult& golden, const SceneResult& scene) {
  if (golden.written) {
    if (golden.state == GoldenState::unmatched) return "deleted " + golden.file;
    return (golden.state == GoldenState::missing ? "created " : "updated ") + golden.file;
  }
  if (differs_in_no_pixel(golden)) {
    return fmt::format("the model is not the one that {} records", golden.file);
  }
  switch (golden.state) {
    case GoldenState::missing: return fmt::format("the golden {} is missing", golden.file);
    case GoldenState::unmatched: return fmt::format("{} is missing", scene.file);
    case GoldenState::unreadable: return "the golden cannot be read";
    default: return "differs from " + golden.file;
  }
}

void add_causes(const GoldenResult& golden, Finding& finding) {
  for (const Cause& cause : golden.causes) {
    finding.details.push_back(cause.message);
    finding.cause += (finding.cause.empty() ? "" : "; ") + cause.message;
  }
}

void add_difference(const GoldenResult& golden, const RunDescription& run, Finding& finding) {
  if (differs_in_no_pixel(golden)) {
    finding.looks_the_same = true;
    finding.extent = "no pixel differs";
    add_causes(golden, finding);
    finding.details.push_back(finding.extent);
    return;
  }
  const Difference& difference = golden.difference;
  finding.details.push_back(describe(difference));
  finding.extent = extent_of(difference);
  if (difference.same_size() && difference.tolerance > 0) {
    finding.details.push_back(fmt::format("{} beyond the tolerance of {}",
                                          counted(difference.beyond_tolerance, "pixel"),
                                          difference.tolerance));
  }
  add_causes(golden, finding);
  if (difference.same_size()) {
    finding.pixel = difference.largest_at;
    if (!golden.written) finding.command = golden.explain_command;
  } else if (run.kind == RunKind::check && !golden.written) {
    const ivec2 size = difference.expected_size;
    finding.details.push_back(
        fmt::format("--size {}x{} checks at the golden's size", size.x, size.y));
  }
}

Finding golden_finding(const GoldenResult& golden, const FrameResult& frame,
                       const SceneResult& scene, const RunDescription& run) {
  Finding finding{.headline = golden_headline(golden, scene),
                  .evidence = &golden.evidence,
                  .expected_name = golden.written ? "the old golden" : golden.file,
                  .actual_name = run.kind == RunKind::check ? "this run" : scene.file};
  if (golden.written) finding.actual_name = "the new golden";
  if (golden.state == GoldenState::equal) {
    finding.details.emplace_back(
        "no pixel differs, but it now records the model's bounds and clips");
  }
  if (golden.state == GoldenState::unreadable) finding.details.push_back(golden.read_error);
  if (golden.state == GoldenState::different) add_difference(golden, run, finding);
  if (golden.state == GoldenState::unmatched && !golden.written && !run.accept_command.empty()) {
    finding.details.push_back("--update would delete " + golden.file);
  }
  if (golden.withheld) {
    finding.details.push_back(fmt::format("--update left it unwritten, because the new picture {}",
                                          frame.blank ? "is blank" : "disagrees with OpenGL"));
  }
  return finding;
}

Finding witness_finding(const WitnessResult& witness) {
  const Agreement& agreement = witness.agreement;
  Finding finding{
      .headline = fmt::format("disagrees with {}: {}", witness.backend, agreement.failure),
      .details = {witness.first_draw
                      ? fmt::format("they first disagree at draw {}, {}", witness.first_draw->index,
                                    witness.first_draw->label)
                      : "they disagree before anything is drawn",
                  describe(witness.difference), "the GL driver is " + witness.renderer},
      .extent = extent_of(witness.difference),
      .pixel =
          agreement.unexplained > 0 ? agreement.first_unexplained : witness.difference.largest_at,
      .evidence = &witness.evidence,
      .expected_name = witness.backend,
      .actual_name = "raster"};
  if (witness.premultiplied) {
    finding.details[1] += " (premultiplied by alpha, as they are compared)";
    finding.expected_name += ", as saved";
    finding.actual_name += ", as saved";
    finding.diff_name = "Difference, premultiplied";
  }
  return finding;
}

Finding blank_finding(const SceneResult& scene) {
  return {.headline = "the picture is blank: only the background shows",
          .details = {scene.animated ? "check the camera, or leave this frame out of check.frames"
                                     : "check the camera, the lights and the culling"}};
}

}  // namespace

std::vector<Finding> findings_of(const SceneResult& scene, const RunDescription& run) {
  std::vector<Finding> findings;
  if (!scene.error.empty()) findings.push_back({.headline = scene.error});
  for (const FrameResult& frame : scene.frames) {
    const auto add = [&](Finding finding) {
      if (scene.animated) finding.headline.insert(0, fmt::format("frame {}: ", frame.frame));
      if (finding.pixel && frame.status() == Status::failed && !scene.explain_command.empty()) {
        finding.command =
            fmt::format("{}{} --pixel {},{}", scene.explain_command,
                        scene.animated ? fmt::format(" --frames {}", frame.frame) : "",
                        finding.pixel->x, finding.pixel->y);
        if (run.backend != "raster") {
          finding.caveat = fmt::format(
              "that explains the rasterizer's pixel, which may not be the one that {} drew",
              run.backend);
        }
      }
      findings.push_back(std::move(finding));
    };
    const auto& witness = frame.witness;
    const auto& golden = frame.golden;
    if (frame.blank) add(blank_finding(scene));
    if (witness && !witness->agreement.agrees()) add(witness_finding(*witness));
    if (golden && (golden->state != GoldenState::equal || golden->written)) {
      add(golden_finding(*golden, frame, scene, run));
    }
  }
  return findings;
}

std::vector<std::string> lines_of(const Finding& finding) {
  std::vector<std::string> lines{finding.headline};
  for (const std::string& detail : finding.details) lines.push_back("  " + detail);
  if (!finding.command.empty()) lines.push_back("  look closer: " + finding.command);
  if (!finding.caveat.empty()) lines.push_back("  " + finding.caveat);
  return lines;
}

std::string remark_on(const SceneResult& scene) {
  std::vector<std::string> parts;
  if (scene.animated) parts.push_back(counted(std::ssize(scene.frames), "frame"));
  std::string backend;
  std::int64_t outliers = 0;
  for (const FrameResult& frame : scene.frames) {
    if (frame.golden && frame.golden->difference.differing > 0) {
      parts.push_back(extent_of(frame.golden->difference) + ", which is allowed");
    }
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
  const char* noun = results.run.kind == RunKind::check ? "scene" : "picture";
  std::string summary =
      fmt::format("{}: {}", counted(std::ssize(results.scenes), noun), fmt::join(parts, ", "));
  if (results.orphans.empty()) return summary;
  return fmt::format("{}; {} with no scene", summary,
                     counted(std::ssize(results.orphans), "golden"));
}

}  // namespace rc
