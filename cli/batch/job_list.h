// From the arguments to a job for each input. No model is loaded.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "cli/inputs/scene_search.h"
#include "cli/options.h"
#include "cli/output/output_plan.h"

namespace rc::cli {

struct Job {
  SceneFile input;
  OutputPlan plan;
  Shard share;  // of its frames
};

struct JobList {
  std::vector<Job> jobs;  // this shard's

  // Every input's frames, if one's could match another's pattern, as a10.png does a#.png.
  std::set<std::filesystem::path> confusable_frames;
};

// Throws an InputError if two inputs, or two options, would write one file.
JobList list_jobs(const RenderOptions& options, std::span<const SceneFile> inputs);

}  // namespace rc::cli
