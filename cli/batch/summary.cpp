#include "cli/batch/summary.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cli/batch/progress.h"

namespace rc::cli {
namespace {

std::string further_outputs(const RenderOptions& options) {
  std::string text;
  if (options.depth) text += ", depth";
  if (options.normals) text += ", normals";
  if (options.ids) text += ", ids";
  if (options.save_cameras && !options.no_output) text += ", cameras";
  if (!text.empty()) text.replace(0, 1, "; with");
  if (options.dump_passes) text += "; each draw is in " + options.dump_passes->string();
  return text;
}

std::string no_frames_summary(Shard shard) {
  return fmt::format("Shard {}/{} has no frames", shard.index, shard.count);
}

}  // namespace

std::string job_summary(const JobResult& result, const Job& job, const JobContext& context,
                        double seconds) {
  const RenderOptions& options = context.options;
  if (result.rendered + result.skipped == 0) return no_frames_summary(options.shard);
  if (result.rendered == 0) {
    return fmt::format("Nothing to do: {} up to date", counted(result.skipped, "frame"));
  }
  const std::string count = counted(result.rendered, "frame");
  std::string text = "Rendered " + count;
  if (!options.no_output) {
    const PathPattern& path = job.plan.outputs.front().path;
    const bool is_single = result.rendered + result.skipped == 1;
    std::string target = is_single ? path.of_frame(result.first_frame) : path.text();
    if (target == "-") target = "standard output";
    text = is_single ? "Wrote " + target : fmt::format("Wrote {} to {}", count, target);
  }
  text += fmt::format(" ({}x{}, {}) in {}", result.size.x, result.size.y,
                      context.renderers.backend().name(), format_duration(seconds));
  if (result.rendered > 1) text += fmt::format(", {:.1f} frames/s", result.rendered / seconds);
  if (result.skipped > 0) text += fmt::format("; skipped {} up to date", result.skipped);
  return text + further_outputs(options);
}

std::string batch_summary(const BatchResult& result, const JobContext& context, double seconds) {
  const RenderOptions& options = context.options;
  if (result.rendered + result.skipped == 0 && result.failures.empty())
    return no_frames_summary(options.shard);
  if (result.rendered == 0 && result.failures.empty()) {
    return fmt::format("Nothing to do: {} up to date", counted(result.skipped, job_noun(options)));
  }
  std::string text =
      fmt::format("{} {} of {}{} ({}) in {}", options.no_output ? "Rendered" : "Wrote",
                  counted(result.frames, "frame"), counted(result.rendered, job_noun(options)),
                  options.no_output ? "" : " to " + options.output.string(),
                  context.renderers.backend().name(), format_duration(seconds));
  if (result.rendered > 0) text += further_outputs(options);
  if (result.skipped > 0) text += fmt::format("; skipped {} up to date", result.skipped);
  if (!result.failures.empty()) {
    text += fmt::format("; {} of {} failed", result.failed, result.jobs);
  }
  if (result.is_stopped) text += ", and the run stopped there";
  return text;
}

}  // namespace rc::cli
