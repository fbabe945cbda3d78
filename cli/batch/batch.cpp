#include "cli/batch/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "cli/batch/progress.h"
#include "cli/batch/workers.h"

namespace rc::cli {
namespace {

class Batch {
 public:
  Batch(std::size_t count, JobContext& context)
      : context_(context), progress_(count, "inputs", context.options.quiet) {
    result_.inputs = static_cast<int>(count);
  }

  BatchResult run(std::span<const Job> jobs) {
    const int threads = thread_count(context_.options.engine);
    run_on_workers(threads, threads, jobs.size(), [&](int /*worker*/, std::size_t item) {
      if (!is_stopped_) attempt(jobs[item]);
    });
    for (auto& [input, failure] : failures_) result_.failures.push_back(std::move(failure));
    result_.is_stopped = is_stopped_;
    return std::move(result_);
  }

 private:
  void attempt(const Job& job) {
    try {
      count(run_job(job, context_));
    } catch (...) {
      note_failure(job.input, current_failure());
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

JobResult render_one(const Job& job, JobContext& context) {
  JobResult result;
  run_on_workers(thread_count(context.options.engine), 1, 1,
                 [&](int /*worker*/, std::size_t) { result = run_job(job, context); });
  context.leftovers.remove();
  return result;
}

BatchResult render_many(std::span<const Job> jobs, JobContext& context) {
  BatchResult result = Batch(jobs.size(), context).run(jobs);
  context.leftovers.remove();
  return result;
}

}  // namespace rc::cli
