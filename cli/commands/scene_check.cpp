#include "cli/commands/scene_check.h"

#include "cli/commands/golden_folder.h"
#include "cli/commands/reporting.h"
#include "cli/inputs/scene_access.h"
#include "frame/picture.h"

namespace rc::cli {
namespace {

// These name the scene's own file, and so lack the folder that let its models read further.
void widen_commands(const AssetRecord& assets, SceneResult& result) {
  if (!assets.needs_input_folder) return;
  for (std::string* command : {&result.explain_command, &result.accept_command}) {
    if (!command->empty()) *command += " --confine" + shell_path(assets.reach);
  }
}

}  // namespace

void SceneChecker::check(const SceneFile& file, CheckBackends backends, SceneResult& result) {
  constexpr int most_illustrated = 4;  // so that a long animation doesn't swamp the report
  SceneRequest request = request_for(options_.scene, file);
  request.will_be_nudged = backends.witness != nullptr;
  const Scene scene = load_scene(request);
  result.animated = scene.frame_count() > 1;
  result.warnings = scene.warnings();
  widen_commands(scene.assets(), result);
  int illustrated = 0;
  for (const int index : scene.check_settings().frames) {
    const bool illustrate = options_.report && illustrated < most_illustrated;
    result.frames.push_back(check_frame(file, scene, index, backends,
                                        illustrate ? KeepEvidence::yes : KeepEvidence::no));
    if (result.frames.back().status() != Status::passed) ++illustrated;
  }
}

FrameResult SceneChecker::check_frame(const SceneFile& file, const Scene& scene, int index,
                                      CheckBackends backends, KeepEvidence keep) {
  const Frame frame = scene.frame(index);
  Image framebuffer = render(backends.drawing, frame);
  FrameResult result{.frame = index};
  if (backends.witness != nullptr) {
    const CheckSettings& settings = scene.check_settings();
    result.witness = check_witness(frame, backends.drawing, framebuffer, *backends.witness,
                                   {settings.tolerance, settings.outliers}, keep);
  }
  const Image picture = to_picture(std::move(framebuffer), frame);
  result.blank = is_blank(picture, frame);
  if (!options_.golden) return result;

  const auto path = golden_path(*options_.golden, file.name,
                                scene.frame_count() > 1 ? std::optional(index) : std::nullopt);
  const Provenance provenance = provenance_of(scene, index, backends.drawing);
  GoldenResult& golden = result.golden.emplace(check_golden(path, picture, provenance, keep));
  if (options_.update) leftovers_.look_beside(path);
  if (options_.update && (golden.state != GoldenState::equal || golden.lacks_measures)) {
    golden.withheld = !result.is_sound();
    if (!golden.withheld) {
      writer_.write(path, encode_picture(picture, frame, to_png_text(provenance)));
      golden.written = true;
    }
  }
  writer_.inputs().add(path);
  return result;
}

}  // namespace rc::cli
