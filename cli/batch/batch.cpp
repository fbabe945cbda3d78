#include "cli/batch/batch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "cli/batch/progress.h"
#include "cli/batch/workers.h"

namespace rc::cli {
namespace {

using JobFailures = std::map<const Job*, Failure>;

// A mistake in the scene is the same under every value of a sweep, and is told once.
std::vector<Failure> distinct_failures(const JobFailures& failures) {
  std::map<std::string_view, int> counts;
  for (const auto& [job, failure] : failures) ++counts[failure.message];
  std::vector<Failure> distinct;
  for (const auto& [job, failure] : failures) {
    const int count = std::exchange(counts[failure.message], 0);
    if (count == 0) continue;
    std::string& message = distinct.emplace_back(failure).message;
    if (job->values.labels.empty()) continue;
    message += fmt::format(" (with {}{})", fmt::join(job->values.labels, ", "),
                           count > 1 ? fmt::format(", and {} more", count - 1) : "");
  }
  return distinct;
}

class Batch {
 public:
  Batch(std::span<const Job> jobs, const RenderOptions& options)
      : jobs_(jobs),
        threads_(thread_count(options.engine)),
        progress_(jobs.size(), fmt::format("{}s", job_noun(options)), options.quiet) {}

  BatchResult run(const std::function<JobResult(const Job&)>& render) {
    run_on_workers(threads_, threads_, jobs_.size(), [&](int /*worker*/, std::size_t item) {
      try {
        if (!is_stopped_) count(render(jobs_[item]));
      } catch (const BatchError&) {
        throw;
      } catch (...) {
        note_failure(jobs_[item], current_failure());
      }
    });
    result_.jobs = static_cast<int>(jobs_.size());
    result_.failed = static_cast<int>(failures_.size());
    result_.failures = distinct_failures(failures_);
    result_.is_stopped = is_stopped_;
    return std::move(result_);
  }

 private:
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

  void note_failure(const Job& job, Failure failure) {
    if (failure.code == ExitCode::cannot_write) is_stopped_ = true;
    const std::string& path = job.input.path.native();
    if (!path.empty() && !failure.message.starts_with(path + ':'))
      failure.message = fmt::format("{}: {}", path, failure.message);
    progress_.advance();
    const std::lock_guard lock(mutex_);
    failures_.emplace(&job, std::move(failure));
  }

  std::span<const Job> jobs_;
  int threads_;
  Progress progress_;
  std::atomic<bool> is_stopped_ = false;
  std::mutex mutex_;
  BatchResult result_;
  JobFailures failures_;
};

}  // namespace

JobResult render_one(const Job& job, JobContext& context) {
  JobResult result;
  run_on_workers(thread_count(context.options.engine), 1, 1,
                 [&](int /*worker*/, std::size_t) { result = run_job(job, context); });
  context.leftovers.remove();
  return result;
}

const char* job_noun(const RenderOptions& options) {
  return options.sweeps.empty() ? "input" : "scene";
}

BatchResult render_many(std::span<const Job> jobs, JobContext& context,
                        const std::function<JobResult(const Job&)>& render) {
  BatchResult result = Batch(jobs, context.options).run(render);
  context.leftovers.remove();
  return result;
}

}  // namespace rc::cli
