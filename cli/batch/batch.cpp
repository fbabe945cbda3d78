#include "cli/batch/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "cli/batch/progress.h"
#include "cli/batch/shards.h"
#include "cli/batch/workers.h"

namespace rc::cli {
namespace {

struct Assignment {
  const SceneFile* input;
  Shard share;
};

std::vector<Assignment> assignments_of(Shard shard, std::span<const SceneFile> inputs) {
  std::vector<Assignment> assignments;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (const auto share = share_of_input(shard, i, inputs.size())) {
      assignments.push_back({&inputs[i], *share});
    }
  }
  return assignments;
}

class Batch {
 public:
  Batch(std::size_t count, JobContext& context)
      : context_(context), progress_(count, "inputs", context.options.quiet) {
    result_.inputs = static_cast<int>(count);
  }

  BatchResult run(const std::vector<Assignment>& assignments) {
    const int threads = thread_count(context_.options.engine);
    run_on_workers(threads, threads, assignments.size(), [&](int /*worker*/, std::size_t item) {
      if (!is_stopped_) attempt(assignments[item]);
    });
    for (auto& [input, failure] : failures_) result_.failures.push_back(std::move(failure));
    result_.is_stopped = is_stopped_;
    return std::move(result_);
  }

 private:
  void attempt(const Assignment& assignment) {
    try {
      count(run_job(*assignment.input, assignment.share, context_));
    } catch (...) {
      note_failure(*assignment.input, current_failure());
    }
  }

  void count(const JobResult& job) {
    const std::lock_guard lock(mutex_);
    result_.frames += job.rendered;
    if (job.rendered > 0) {
      ++result_.rendered;
      progress_.advance();
    } else {
      if (job.skipped > 0) ++result_.skipped;
      progress_.skip();
    }
  }

  void note_failure(const SceneFile& input, Failure failure) {
    if (failure.code == ExitCode::cannot_write) is_stopped_ = true;
    if (!failure.message.starts_with(input.path.native() + ':')) {
      failure.message = fmt::format("{}: {}", input.path.string(), failure.message);
    }
    progress_.advance();
    const std::lock_guard lock(mutex_);
    failures_.emplace(&input, std::move(failure));
  }

  JobContext& context_;
  Progress progress_;
  std::atomic<bool> is_stopped_ = false;
  std::mutex mutex_;
  BatchResult result_;
  std::map<const SceneFile*, Failure> failures_;
};

}  // namespace

JobResult render_one(const SceneFile& input, JobContext& context) {
  JobResult result;
  run_on_workers(thread_count(context.options.engine), 1, 1, [&](int /*worker*/, std::size_t) {
    result = run_job(input, context.options.shard, context);
  });
  context.leftovers.remove();
  return result;
}

BatchResult render_many(std::span<const SceneFile> inputs, JobContext& context) {
  const std::vector<Assignment> assignments = assignments_of(context.options.shard, inputs);
  BatchResult result = Batch(assignments.size(), context).run(assignments);
  context.leftovers.remove();
  return result;
}

}  // namespace rc::cli
