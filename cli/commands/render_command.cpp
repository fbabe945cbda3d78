#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/batch.h"
#include "cli/batch/progress.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "cli/output/leftovers.h"
#include "cli/scene_access.h"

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
  if (options.resume && options.output == "-") {
    throw InputError("--resume needs files to look at; give -o a path");
  }
}

void require_frame_number(const std::filesystem::path& output, std::size_t frame_count) {
  if (frame_count == 1 || has_frame_number(output)) return;
  std::error_code ignored;
  const bool is_folder = !output.has_filename() || is_directory(output, ignored);
  const std::string stem = output == "-" ? "out" : output.stem().string();
  const auto example =
      is_folder ? output / "####.png" : output.parent_path() / (stem + "-####.png");
  throw InputError(
      fmt::format("{} frames cannot all go to {}; put # where the frame number belongs, as in "
                  "-o {}, or choose one with --frames",
                  frame_count, output.string(), shell_quote(example.native())));
}

std::vector<int> take_shard(const std::vector<int>& frames, Shard shard) {
  std::vector<int> taken;
  for (std::size_t i = shard.index; i < frames.size(); i += shard.count) taken.push_back(frames[i]);
  return taken;
}

void warn_of_blank_frames(std::span<const int> blank, const Scene& scene) {
  if (blank.empty()) return;
  constexpr std::size_t listed = 8;
  const std::string where =
      fmt::format(" in frame{} {}{}", blank.size() > 1 ? "s" : "",
                  fmt::join(blank.first(std::min(listed, blank.size())), ", "),
                  blank.size() > listed ? fmt::format(" and {} more", blank.size() - listed) : "");
  print_warning(fmt::format(
      "nothing was drawn{}: only the background shows; check the camera, lights and culling",
      scene.frame_count() > 1 ? where : ""));
}

std::string batch_summary(const BatchResult& result, std::span<const int> frames,
                          const RenderOptions& options, double seconds) {
  if (frames.empty()) {
    return fmt::format("Shard {}/{} has no frames", options.shard.index, options.shard.count);
  }
  if (result.rendered == 0) {
    return fmt::format("Nothing to do: {} up to date", counted(result.skipped, "frame"));
  }
  const bool is_single = frames.size() == 1;
  const std::string count = counted(result.rendered, "frame");
  std::string target = is_single ? frame_path(options.output, frames[0]) : options.output;
  if (target == "-") target = "standard output";
  std::string text = options.no_output ? "Rendered " + count
                     : is_single       ? "Wrote " + target
                                       : fmt::format("Wrote {} to {}", count, target);
  text += fmt::format(" ({}x{}, {}) in {}", result.size.x, result.size.y, result.backend,
                      format_duration(seconds));
  if (result.rendered > 1) text += fmt::format(", {:.1f} frames/s", result.rendered / seconds);
  if (result.skipped > 0) text += fmt::format("; skipped {} up to date", result.skipped);
  if (options.dump_passes) text += "; each draw is in " + options.dump_passes->string();
  return text;
}

}  // namespace

ExitCode run(const RenderOptions& options, const FileWriter& writer) {
  const Stopwatch stopwatch;
  require_compatible(options);
  const Scene scene = load_and_warn(options.scene);
  if (options.print_scene) {
    const std::string text = scene.text();
    print_output(text.ends_with('\n') ? text : text + '\n');
    return ExitCode::done;
  }
  const std::vector<int> chosen = chosen_frames(scene, options.frames);
  const std::vector<int> frames = take_shard(chosen, options.shard);
  Leftovers leftovers;
  if (!options.no_output) {
    // Counted before sharding, or shards of one frame each would overwrite one another.
    require_frame_number(options.output, chosen.size());
    require_png_destination("-o", options.output);
    if (options.resume || chosen.size() > 1) {
      for (const int frame : frames) leftovers.look_beside(frame_path(options.output, frame));
    }
  }
  const BatchResult result = render_batch(scene, frames, options, writer);
  leftovers.remove();

  warn_of_blank_frames(result.blank, scene);
  if (!options.quiet) {
    print_note(batch_summary(result, frames, options, stopwatch.seconds()));
  }
  return ExitCode::done;
}

}  // namespace rc::cli
