#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/batch.h"
#include "cli/batch/progress.h"
#include "cli/commands/commands.h"
#include "cli/extensions.h"
#include "cli/inputs/named_files.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/console.h"
#include "cli/output/output_plan.h"

namespace rc::cli {
namespace {

void require_compatible(const RenderOptions& options) {
  if (options.no_output && (options.resume || options.dump_passes)) {
    throw InputError(fmt::format("--no-output writes nothing, so it cannot go with {}",
                                 options.resume ? "--resume" : "--dump-passes"));
  }
  if (options.resume && options.dump_passes) {
    throw InputError("--resume would skip the passes of finished frames; use it or --dump-passes");
  }
  if (options.resume && (options.output == "-" || options.save_cameras == "-")) {
    throw InputError("--resume needs files to look at; give a path in place of -");
  }
}

// As in `render-cube model.glb model.png`. It would otherwise be told that both write out.png.
void reject_output_as_input(const RenderOptions& options) {
  if (options.inputs.size() != 2 || options.no_output) return;
  const std::string& last = options.inputs.back();
  const bool is_like_output =
      is_picture_file(last) || has_extension(last, {".gif", ".mp4", ".webm"});
  if (!is_like_output || options.output != RenderOptions().output) return;
  throw InputError(fmt::format("{}: not a model, a shader or a scene; to write it, give -o {}",
                               last, shell_quote(last)));
}

// Or each input in turn would load, only to fail in the same way.
void require_room_for_known_frames(const RenderOptions& options, const SceneFile& any_input) {
  const std::optional<int> count =
      options.scene.views ? options.scene.views : options.scene.turntable;
  if (!count) return;
  require_room_for(plan_outputs(options, any_input), chosen_frames(*count, options.frames));
}

void print_scene(const RenderOptions& options, std::span<const SceneFile> inputs) {
  if (inputs.size() > 1) throw InputError("--print-scene takes one INPUT");
  const std::string text = load_and_warn(request_for(options.scene, inputs[0])).text();
  print_output(text.ends_with('\n') ? text : text + '\n');
}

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
    return fmt::format("Nothing to do: {} up to date", counted(result.skipped, "input"));
  }
  std::string text =
      fmt::format("{} {} of {}{} ({}) in {}", options.no_output ? "Rendered" : "Wrote",
                  counted(result.frames, "frame"), counted(result.rendered, "input"),
                  options.no_output ? "" : " to " + options.output.string(),
                  context.renderers.backend().name(), format_duration(seconds));
  if (result.rendered > 0) text += further_outputs(options);
  if (result.skipped > 0) text += fmt::format("; skipped {} up to date", result.skipped);
  if (!result.failures.empty()) {
    text += fmt::format("; {} of {} failed", result.failures.size(), result.inputs);
  }
  if (result.is_stopped) text += ", and the run stopped there";
  return text;
}

}  // namespace

ExitCode run(const RenderOptions& options, const FileWriter& writer) {
  const Stopwatch stopwatch;
  require_compatible(options);
  reject_output_as_input(options);
  const std::vector<SceneFile> inputs =
      options.inputs.empty() ? std::vector<SceneFile>{{"", options.scene.technique.value_or("out")}}
                             : find_scenes(options.inputs, NamedModels::are_inputs);
  if (options.print_scene) {
    print_scene(options, inputs);
    return ExitCode::done;
  }
  const JobList list = list_jobs(options, inputs);
  if (options.save_cameras && options.scene.turntable) {
    print_warning("--turntable turns the objects, so the saved camera stands still; see --views");
  }
  protect_inputs(inputs, options.scene, writer.inputs());
  JobContext context{options, writer, inputs.size() > 1, list.confusable_frames};
  if (inputs.size() == 1) {
    const JobResult result = render_one(list.jobs[0], context);
    if (!options.quiet) print_note(job_summary(result, list.jobs[0], context, stopwatch.seconds()));
    return ExitCode::done;
  }
  require_room_for_known_frames(options, inputs[0]);
  const BatchResult result = render_many(list.jobs, context);
  ExitCode code = ExitCode::done;
  for (const Failure& failure : result.failures) {
    print_error(failure.message);
    code = std::max(code, failure.code);
  }
  if (!options.quiet) print_note(batch_summary(result, context, stopwatch.seconds()));
  return code;
}

}  // namespace rc::cli
