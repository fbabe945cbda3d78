#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/batch.h"
#include "cli/batch/progress.h"
#include "cli/batch/summary.h"
#include "cli/commands/commands.h"
#include "cli/extensions.h"
#include "cli/inputs/named_files.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/console.h"
#include "cli/output/output_plan.h"
#include "cli/sheet/sheet_run.h"

namespace rc::cli {
namespace {

void require_compatible_with_sheet(const RenderOptions& options) {
  const std::pair<bool, const char*> rivals[] = {
      {options.depth.has_value(), "--depth"},
      {options.normals.has_value(), "--normals"},
      {options.ids.has_value(), "--ids"},
      {options.save_cameras.has_value(), "--save-cameras"},
      {options.dump_passes.has_value(), "--dump-passes"},
      {options.print_scene, "--print-scene"},
      {options.resume, "--resume"},
      {options.shard.count > 1, "--shard"}};
  for (const auto& [is_given, name] : rivals) {
    if (!is_given) continue;
    throw InputError(fmt::format(
        "--sheet draws one whole picture and nothing else, so it cannot go with {}; keep one",
        name));
  }
}

void require_compatible(const RenderOptions& options) {
  if (options.sheet) require_compatible_with_sheet(options);
  if (options.columns && !options.sheet) throw InputError("--columns shapes a sheet; give --sheet");
  if (options.print_scene && !options.sweeps.empty())
    throw InputError("--print-scene prints one scene; give one value with -D in place of --sweep");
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
  const bool is_like_output = is_picture_file(last) || is_video_file(last);
  if (!is_like_output || options.output != RenderOptions().output) return;
  throw InputError(fmt::format("{}: not a model, a shader or a scene; to write it, give -o {}",
                               last, shell_quote(last)));
}

void print_scene(const RenderOptions& options, std::span<const SceneFile> inputs) {
  if (inputs.size() > 1) throw InputError("--print-scene takes one INPUT");
  const std::string text = load_and_warn(request_for(options.scene, inputs[0])).text();
  print_output(text.ends_with('\n') ? text : text + '\n');
}

// A swept value may name a file, as that of a -D may.
SceneRequest with_every_value(const RenderOptions& options) {
  SceneRequest request = options.scene;
  for (const Sweep& sweep : options.sweeps) {
    for (const std::string& value : sweep.values)
      request.overrides.push_back(fmt::format("{}={}", sweep.path, value));
  }
  return request;
}

ExitCode print_failures(const BatchResult& result) {
  ExitCode code = ExitCode::done;
  for (const Failure& failure : result.failures) {
    print_error(failure.message);
    code = std::max(code, failure.code);
  }
  return code;
}

ExitCode render_sheet(std::span<const SceneFile> inputs, std::span<const Job> jobs,
                      JobContext& context, const Stopwatch& stopwatch) {
  SheetRun sheet(inputs, jobs, context);
  const BatchResult result =
      render_many(jobs, context, [&](const Job& job) { return sheet.add(job); });
  if (result.failed > 0) {
    const ExitCode code = print_failures(result);
    if (!context.options.quiet && jobs.size() > 1) {
      print_note(fmt::format("Wrote no sheet: {} of {} failed", result.failed,
                             counted(result.jobs, job_noun(context.options))));
    }
    return code;
  }
  const std::string summary = sheet.finish();
  if (!context.options.quiet)
    print_note(fmt::format("{} in {}", summary, format_duration(stopwatch.seconds())));
  return ExitCode::done;
}

ExitCode render_files(std::span<const SceneFile> inputs, std::span<const Job> jobs,
                      JobContext& context, const Stopwatch& stopwatch) {
  const RenderOptions& options = context.options;
  if (!context.is_one_of_many) {
    const JobResult result = render_one(jobs[0], context);
    if (!options.quiet) print_note(job_summary(result, jobs[0], context, stopwatch.seconds()));
    return ExitCode::done;
  }
  // Or each input in turn would load, only to fail in the same way.
  if (const auto frames = frames_chosen_by(options))
    require_room_for(plan_outputs(options, inputs[0]), *frames);
  const BatchResult result =
      render_many(jobs, context, [&](const Job& job) { return run_job(job, context); });
  const ExitCode code = print_failures(result);
  if (!options.quiet) print_note(batch_summary(result, context, stopwatch.seconds()));
  return code;
}

ExitCode render(const RenderOptions& options, const FileWriter& writer) {
  const Stopwatch stopwatch;
  const std::vector<SceneFile> inputs =
      options.inputs.empty() ? std::vector<SceneFile>{{"", options.scene.technique.value_or("out")}}
                             : find_scenes(options.inputs, NamedModels::are_inputs);
  if (options.print_scene) {
    print_scene(options, inputs);
    return ExitCode::done;
  }
  const JobList list = list_jobs(options, inputs);
  if (!options.sweeps.empty())
    require_effect(options.sweeps, request_for(options.scene, inputs[0]));
  if (options.save_cameras && options.scene.turntable) {
    print_warning("--turntable turns the objects, so the saved camera stands still; see --views");
  }
  protect_inputs(inputs, with_every_value(options), writer.inputs());
  JobContext context{options, writer, list.is_of_many, list.confusable_frames};
  return (options.sheet ? render_sheet : render_files)(inputs, list.jobs, context, stopwatch);
}

}  // namespace

ExitCode run(const RenderOptions& options, const FileWriter& writer) {
  require_compatible(options);
  reject_output_as_input(options);
  const bool names_values = !options.sweeps.empty() && !options.sheet;
  return render(names_values ? with_values_in_outputs(options) : options, writer);
}

}  // namespace rc::cli
