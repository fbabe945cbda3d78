#include <fmt/format.h>

#include <optional>

#include "base/errors.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/console.h"
#include "explain/explanation.h"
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
  require_pixel_inside("--pixel", pixel, frame.size);
  const auto explain = [&](const Frame& whole, ivec2 place) {
    Explanation explanation{whole, frames[0], place};
    run_on_workers(thread_count(options.engine), 1, 1, [&](int /*worker*/, std::size_t /*item*/) {
      explanation.history = raster::explain(whole, place, options.engine.simd);
    });
    return explanation;
  };
  Explanation explanation = explain(frame, pixel);
  Frame unbent;
  std::optional<Explanation> pinhole;
  if (const std::optional<Lens> lens = scene.lens(frames[0])) {
    unbent = view_of_pass(frame, frame.passes.size() - 2);
    const glm::dvec2 grid(unbent.size / lens->pinhole_size());
    explanation.pinhole = &pinhole.emplace(explain(unbent, lens->source_of(pixel) * grid));
  }
  print_output(options.json ? explanation_json(explanation) : explanation_text(explanation));
  return ExitCode::done;
}

}  // namespace rc::cli
