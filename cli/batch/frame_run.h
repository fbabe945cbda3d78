#pragma once

#include <string>

#include "cli/batch/job.h"
#include "cli/batch/work_order.h"

namespace rc::cli {

struct LoadedJob {
  std::string name;
  const Scene& scene;
  const OutputPlan& plan;
  const WorkOrder& order;
};

// Each thread renders, encodes and writes a frame of its own.
JobResult run_frames(const LoadedJob& job, MemoryBudget::Reservation& memory, JobContext& context);

}  // namespace rc::cli
