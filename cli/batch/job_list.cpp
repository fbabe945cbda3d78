#include "cli/batch/job_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "base/files.h"
#include "cli/batch/shards.h"
#include "cli/inputs/scene_access.h"
#include "models/foreign_formats.h"

namespace rc::cli {
namespace {

struct Claim {
  const Job* job;
  std::string_view option;
};

const char* advice_on_clash(const SceneFile& first, const SceneFile& second) {
  if (first.path == second.path)
    return "name a file with {values} in it, apart from any #, or give --sheet";
  if (first.name != second.name)
    return "put {name} in it, apart from any #, as in 'out/{name}.png'";
  return first.file() == second.file() ? "give a folder above them both, or rename one"
                                       : "{file} in place of {name} keeps their extensions";
}

std::string clash_message(const Claim& first, const Claim& second, const std::string& path) {
  if (first.job == second.job) {
    return fmt::format("{} and {} would both write {}", first.option, second.option, path);
  }
  return fmt::format("{} and {} would both write {} ({}); {}", first.job->name(),
                     second.job->name(), path, second.option,
                     advice_on_clash(first.job->input, second.job->input));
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
    if (const auto count = OpenScene(job.request(options)).frame_count()) {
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
  void add(const Job& job, const std::vector<int>& frames) {
    const OutputPlan& plan = job.plan;
    for (const Output& output : plan.outputs) {
      for (const int frame : output.path.has_frame_number() ? frames : std::vector{0}) {
        add(output.path.of_frame(frame), {&job, output.option});
      }
    }
    if (plan.cameras) add(*plan.cameras, {&job, "--save-cameras"});
    if (plan.passes) add(*plan.passes / "000-*.png", {&job, "--dump-passes"});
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

SceneRequest Job::request(const RenderOptions& options) const {
  return values.applied_to(request_for(options.scene, input));
}

std::string Job::name() const {
  std::string scene = input.path.empty() ? "the built-in scene" : input.path.string();
  if (values.labels.empty()) return scene;
  return fmt::format("{} with {}", scene, fmt::join(values.labels, ", "));
}

JobList list_jobs(const RenderOptions& options, std::span<const SceneFile> inputs) {
  const std::vector<SweptValues> combinations = combinations_of(options.sweeps);
  std::vector<Job> jobs;
  jobs.reserve(inputs.size() * combinations.size());
  for (const SceneFile& input : inputs) {
    for (const SweptValues& values : combinations) {
      const std::string_view name = options.sweeps.empty() ? values_placeholder : values.name;
      jobs.push_back(
          {input, values, options.sheet ? OutputPlan() : plan_outputs(options, input, name)});
    }
  }
  JobList list{.is_of_many = jobs.size() > 1};
  const bool may_confuse = list.is_of_many && !options.sheet && has_number_beside_name(options);
  Claims claims;
  for (const Job& job : jobs) {
    if (is_foreign_model(job.input.path)) continue;  // it will fail in its turn
    claims.add(job, may_confuse ? confusable_frames(options, job, list) : std::vector{0});
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::optional<Shard> share = share_of_input(options.shard, i, jobs.size());
    if (share) list.jobs.emplace_back(std::move(jobs[i])).share = *share;
  }
  return list;
}

}  // namespace rc::cli
