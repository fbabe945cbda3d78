#include "cli/inputs/scene_access.h"

#include <fmt/format.h>

#include <numeric>

#include "base/errors.h"
#include "base/frame_list.h"
#include "cli/output/console.h"

namespace rc::cli {

SceneRequest request_for(SceneRequest options, const SceneFile& input) {
  if (!input.path.empty()) options.input = input.path;
  options.asset_rules.input_folder = input.folder;
  return options;
}

Scene load_and_warn(const SceneRequest& request) {
  Scene scene = load_scene(request);
  for (const std::string& warning : scene.warnings()) print_warning(warning);
  return scene;
}

std::vector<int> chosen_frames(int frame_count, const std::optional<std::string>& list) {
  if (!list) {
    std::vector<int> frames(frame_count);
    std::iota(frames.begin(), frames.end(), 0);
    return frames;
  }
  try {
    return parse_frame_list(*list, frame_count);
  } catch (const InputError& error) {
    const char* advice =
        "; it is a still, which --turntable N, --duration SECONDS or animation.frames would "
        "animate";
    throw InputError(fmt::format("--frames: {}{}", error.what(), frame_count == 1 ? advice : ""));
  }
}

std::optional<std::vector<int>> frames_chosen_by(const RenderOptions& options) {
  const std::optional<int> count =
      options.scene.views ? options.scene.views : options.scene.turntable;
  return count ? std::optional(chosen_frames(*count, options.frames)) : std::nullopt;
}

Provenance provenance_of(const Scene& scene, int frame, const Backend& backend) {
  return {.scene = scene.hash(),
          .assets = scene.asset_hashes(),
          .has_inexact_names = scene.assets().has_inexact_names,
          .models = scene.assets().models,
          .frame = frame,
          .backend = backend.name(),
          .renderer = backend.renderer(),
          .values = scene.values()};
}

}  // namespace rc::cli
