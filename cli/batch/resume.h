#pragma once

#include <optional>

#include "cli/batch/job.h"
#include "cli/batch/work_order.h"

namespace rc::cli {

// The job's order, if its files show that all of it is up to date without a model being loaded.
std::optional<WorkOrder> finished_order(const Job& job, const OpenScene& scene,
                                        const JobContext& context);

}  // namespace rc::cli
