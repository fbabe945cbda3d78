#include "cli/batch/clashes.h"

#include <fmt/format.h>

#include <map>
#include <string>

#include "base/errors.h"
#include "base/files.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/output_plan.h"
#include "models/foreign_formats.h"

namespace rc::cli {
namespace {

struct Claim {
  const SceneFile* input;
  std::string_view option;
};

std::string clash_message(const Claim& first, const Claim& second, const std::string& path) {
  if (first.input == second.input) {
    return fmt::format("{} and {} would both write {}", first.option, second.option, path);
  }
  const bool are_namesakes = first.input->name == second.input->name;
  const bool are_alike = first.input->path.extension() == second.input->path.extension();
  const char* advice = !are_namesakes ? "put {name} in it, apart from any #, as in 'out/{name}.png'"
                       : are_alike    ? "give a folder above them both, or rename one"
                                      : "{file} in place of {name} keeps their extensions";
  return fmt::format("{} and {} would both write {} ({}); {}", first.input->path.string(),
                     second.input->path.string(), path, second.option, advice);
}

bool has_number_beside_name(const RenderOptions& options) {
  std::string patterns =
      fmt::format("{} {} {} {}", options.output.string(), options.depth.value_or("").string(),
                  options.normals.value_or("").string(), options.ids.value_or("").string());
  std::erase_if(patterns, [](char c) { return c >= '0' && c <= '9'; });
  return patterns.find("}#") != std::string::npos || patterns.find("#{") != std::string::npos;
}

// 0 for an input that will fail in its turn.
std::optional<int> stated_frames(const RenderOptions& options, const SceneFile& input) try {
  return outline_scene(request_for(options.scene, input)).frame_count;
} catch (const InputError&) {
  return 0;
}

// Where at most digits part the number from the name, frame 10 of "a" and frame 0 of "a1" could
// meet. Otherwise one frame stands for all.
std::vector<int> frames_that_could_clash(const RenderOptions& options, const SceneFile& input) {
  if (!has_number_beside_name(options)) return {0};
  try {
    if (const auto count = stated_frames(options, input))
      return chosen_frames(*count, options.frames);
  } catch (const InputError&) {
    return {};  // it will fail in its turn, and write nothing
  }
  throw InputError(
      "put a letter or a sign between {name} and #, as in '{name}-####.png', or one input's "
      "frames could take the names of another's");
}

}  // namespace

void require_distinct_outputs(const RenderOptions& options, std::span<const SceneFile> inputs) {
  std::map<std::string, Claim> claims;
  const auto claim = [&](const std::filesystem::path& path, const Claim& by) {
    std::error_code ignored;
    if (is_character_file(path, ignored)) return;  // such as /dev/null
    const auto place = weakly_canonical(absolute(link_target(path)), ignored);
    const auto [earlier, is_new] = claims.emplace(place.empty() ? path : place, by);
    if (!is_new) throw InputError(clash_message(earlier->second, by, path));
  };
  for (const SceneFile& input : inputs) {
    if (is_foreign_model(input.path)) continue;  // it will fail in its turn
    const OutputPlan plan = plan_outputs(options, input);
    const auto frames =
        inputs.size() > 1 ? frames_that_could_clash(options, input) : std::vector{0};
    for (const Output& output : plan.outputs) {
      for (const int frame : output.path.has_frame_number() ? frames : std::vector{0}) {
        claim(output.path.of_frame(frame), {&input, output.option});
      }
    }
    if (plan.cameras) claim(*plan.cameras, {&input, "--save-cameras"});
    if (plan.passes) claim(*plan.passes / "000-*.png", {&input, "--dump-passes"});
  }
}

std::set<std::filesystem::path> frames_open_to_mistake(const RenderOptions& options,
                                                       std::span<const SceneFile> inputs) {
  if (inputs.size() == 1 || !has_number_beside_name(options)) return {};
  std::set<std::filesystem::path> paths;
  for (const SceneFile& input : inputs) {
    const int count = stated_frames(options, input).value_or(0);
    for (const Output& output : plan_outputs(options, input).outputs) {
      for (int frame = 0; frame < count; ++frame) paths.insert(output.path.of_frame(frame));
    }
  }
  return paths;
}

}  // namespace rc::cli
