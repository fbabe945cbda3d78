#include <fmt/format.h>

#include "base/errors.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/commands/explanation.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/console.h"
#include "raster/rasterizer.h"

namespace rc::cli {

ExitCode run(const ExplainOptions& options) {
  if (options.engine.backend != BackendName::raster) {
    throw InputError("explain looks inside the rasterizer, which OpenGL doesn't allow; drop -b");
  }
  const Scene scene = load_and_warn(options.scene);
  const std::vector<int> frames = chosen_frames(scene.frame_count(), options.frames.value_or("0"));
  if (frames.size() != 1) {
    throw InputError(
        fmt::format("--frames: explain takes one frame, such as --frames {}", frames[0]));
  }
  const Frame frame = scene.frame(frames[0]);
  const ivec2 pixel = options.pixel;
  if (glm::clamp(pixel, ivec2(0), frame.size - 1) != pixel) {
    throw InputError(fmt::format(
        "--pixel: {},{} is outside the {}x{} picture, which runs from 0,0 to {},{}", pixel.x,
        pixel.y, frame.size.x, frame.size.y, frame.size.x - 1, frame.size.y - 1));
  }
  Explanation explanation{frame, frames[0], pixel};
  run_on_workers(thread_count(options.engine), 1, 1, [&](int /*worker*/, std::size_t /*item*/) {
    explanation.history = raster::explain(frame, pixel, options.engine.simd);
  });
  print_output(options.json ? explanation_json(explanation) : explanation_text(explanation));
  return ExitCode::done;
}

}  // namespace rc::cli
