// A render of one input, or of many at once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cli/batch/job.h"
#include "cli/failure.h"

namespace rc::cli {

struct BatchResult {
  int inputs = 0;  // of this shard
  int rendered = 0;
  int skipped = 0;
  std::int64_t frames = 0;        // that were rendered
  bool is_stopped = false;        // some inputs may not have been tried
  std::vector<Failure> failures;  // in the order of the inputs
};

// Throws whatever stops it.
JobResult render_one(const Job& job, JobContext& context);

// A bad input costs only itself. An output that cannot be written stops the rest too.
BatchResult render_many(std::span<const Job> jobs, JobContext& context);

}  // namespace rc::cli
