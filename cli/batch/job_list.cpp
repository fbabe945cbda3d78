#include "cli/batch/job_list.h"

#include <fmt/format.h>

#include <map>
#include <string>

#include "base/errors.h"
#include "base/files.h"
#include "cli/batch/shards.h"
#include "cli/inputs/scene_access.h"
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

// Where at most digits part the number from the name, frame 10 of "a" and frame 0 of "a1" could
// meet, so each frame must be looked at. Returns the chosen ones, and adds all to the list.
std::vector<int> confusable_frames(const RenderOptions& options, const Job& job, JobList& list) {
  try {
    if (const auto count = OpenScene(request_for(options.scene, job.input)).frame_count()) {
      for (const Output& output : job.plan.outputs) {
        for (int i = 0; i < *count; ++i) list.confusable_frames.insert(output.path.of_frame(i));
      }
      return chosen_frames(*count, options.frames);
    }
  } catch (const InputError&) {
    return {};  // it will fail in its turn, and write nothing
  }
  throw InputError(
      "put a letter or a sign between {name} and #, as in '{name}-####.png', or one input's "
      "frames could take the names of another's");
}

class Claims {
 public:
  void add(const SceneFile& input, const OutputPlan& plan, const std::vector<int>& frames) {
    for (const Output& output : plan.outputs) {
      for (const int frame : output.path.has_frame_number() ? frames : std::vector{0}) {
        add(output.path.of_frame(frame), {&input, output.option});
      }
    }
    if (plan.cameras) add(*plan.cameras, {&input, "--save-cameras"});
    if (plan.passes) add(*plan.passes / "000-*.png", {&input, "--dump-passes"});
  }

 private:
  void add(const std::filesystem::path& path, const Claim& by) {
    std::error_code ignored;
    if (is_character_file(path, ignored)) return;  // such as /dev/null
    const auto place = weakly_canonical(absolute(link_target(path)), ignored);
    const auto [earlier, is_new] = claims_.emplace(place.empty() ? path : place, by);
    if (!is_new) throw InputError(clash_message(earlier->second, by, path));
  }

  std::map<std::string, Claim> claims_;
};

}  // namespace

JobList list_jobs(const RenderOptions& options, std::span<const SceneFile> inputs) {
  const bool may_confuse = inputs.size() > 1 && has_number_beside_name(options);
  JobList list;
  Claims claims;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::optional<Shard> share = share_of_input(options.shard, i, inputs.size());
    Job job{inputs[i], plan_outputs(options, inputs[i]), share.value_or(Shard())};
    if (!is_foreign_model(job.input.path)) {  // which will fail in its turn
      claims.add(inputs[i], job.plan,
                 may_confuse ? confusable_frames(options, job, list) : std::vector{0});
    }
    if (share) list.jobs.push_back(std::move(job));
  }
  return list;
}

}  // namespace rc::cli
