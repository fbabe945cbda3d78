// A render of one job, or of many at once.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "cli/batch/job.h"
#include "cli/failure.h"

namespace rc::cli {

struct BatchResult {
  int jobs = 0;  // of this shard
  int rendered = 0;
  int skipped = 0;
  int failed = 0;
  std::int64_t frames = 0;        // that were rendered
  bool is_stopped = false;        // some jobs may not have been tried
  std::vector<Failure> failures;  // in the order of the jobs, and none twice
};

// Throws whatever stops it.
JobResult render_one(const Job& job, JobContext& context);

// What progress and summaries count: inputs, or the scenes that a sweep makes of them.
const char* job_noun(const RenderOptions& options);

// Calls render(job) for each. A bad input costs only itself, and an output that cannot be written
// stops the rest too. Throws only a BatchError.
BatchResult render_many(std::span<const Job> jobs, JobContext& context,
                        const std::function<JobResult(const Job&)>& render);

}  // namespace rc::cli
