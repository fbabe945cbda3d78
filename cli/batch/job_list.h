// From the arguments to a job for each input, and for each of its swept values. No model is loaded.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "cli/inputs/scene_search.h"
#include "cli/inputs/sweep.h"
#include "cli/options.h"
#include "cli/output/output_plan.h"

namespace rc::cli {

struct Job {
  SceneFile input;
  SweptValues values;
  OutputPlan plan;  // empty if its pictures go to a sheet
  Shard share;      // of its frames

  SceneRequest request(const RenderOptions& options) const;

  // For messages, such as "oak.glb with roughness = 0.2".
  std::string name() const;
};

struct JobList {
  std::vector<Job> jobs;    // this shard's
  bool is_of_many = false;  // jobs, in all shards together

  // Every input's frames, if one's could match another's pattern, as a10.png does a#.png.
  std::set<std::filesystem::path> confusable_frames;
};

// Throws an InputError if two jobs, or two options, would write one file.
JobList list_jobs(const RenderOptions& options, std::span<const SceneFile> inputs);

}  // namespace rc::cli
