// The line that ends a render.
#pragma once

#include <string>

#include "cli/batch/batch.h"

namespace rc::cli {

std::string job_summary(const JobResult& result, const Job& job, const JobContext& context,
                        double seconds);
std::string batch_summary(const BatchResult& result, const JobContext& context, double seconds);

}  // namespace rc::cli
