// Rendering, encoding and writing the frames of one input.
#pragma once

#include <filesystem>
#include <set>

#include "cli/batch/job_list.h"
#include "cli/batch/memory_budget.h"
#include "cli/batch/renderers.h"
#include "cli/output/console.h"
#include "cli/output/file_writer.h"
#include "cli/output/leftovers.h"

namespace rc::cli {

// What the jobs of a run share.
struct JobContext {
  const RenderOptions& options;
  const FileWriter& writer;
  bool is_one_of_many = false;
  const std::set<std::filesystem::path>& confusable_frames;
  Renderers renderers{options.engine};
  MemoryBudget memory;
  Leftovers leftovers;
  DistinctWarnings warnings;
};

struct JobResult {
  int rendered = 0;
  int skipped = 0;
  int first_frame = 0;
  ivec2 size{0};  // if any frame was rendered
};

// The job's request, whose files count against the memory budget as they are read.
SceneRequest watched_request(const Job& job, JobContext& context,
                             MemoryBudget::Reservation& memory);

// For an item of run_on_workers(). Prints the input's warnings.
JobResult run_job(const Job& job, JobContext& context);

}  // namespace rc::cli
