#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/inputs/scene_access.h"
#include "cli/inputs/scene_search.h"
#include "cli/output/console.h"

namespace rc::cli {

ExitCode run(const ValidateOptions& options) {
  const int threads = thread_count({});
  ExitCode code = ExitCode::done;
  for (const SceneFile& file : find_scenes(options.inputs, NamedModels::are_assets)) {
    int frames = 0;
    try {
      const Scene scene = load_and_warn(request_for(options.scene, file));
      frames = scene.frame_count();
      // Keys can make any frame the bad one.
      run_on_workers(threads, threads, frames, [&](int /*worker*/, std::size_t index) {
        scene.frame(static_cast<int>(index));
      });
    } catch (...) {
      const Failure failure = current_failure();
      print_error(failure.message);
      code = std::max(code, failure.code);
      continue;
    }
    if (options.quiet) continue;
    print_output(
        fmt::format("{}: ok, {}\n", printable(file.path.native()), counted(frames, "frame")));
  }
  return code;
}

}  // namespace rc::cli
