#include "cli/batch/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "cli/batch/progress.h"
#include "cli/batch/shards.h"
#include "cli/batch/workers.h"
#include "models/model.h"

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

  // Returns those that were postponed.
  std::vector<Assignment> run(const std::vector<Assignment>& assignments, MayReplace may_replace) {
    std::vector<Assignment> postponed;
    const int threads = thread_count(context_.options.engine);
    run_on_workers(threads, threads, assignments.size(), [&](int /*worker*/, std::size_t item) {
      if (is_stopped_ || attempt(assignments[item], may_replace)) return;
      const std::lock_guard lock(mutex_);
      postponed.push_back(assignments[item]);
    });
    return postponed;
  }

  BatchResult finish() {
    for (auto& [input, failure] : failures_) result_.failures.push_back(std::move(failure));
    result_.is_stopped = is_stopped_;
    return std::move(result_);
  }

 private:
  // False if it was postponed.
  bool attempt(const Assignment& assignment, MayReplace may_replace) {
    try {
      const JobResult job = run_job(*assignment.input, assignment.share, may_replace, context_);
      if (job.is_postponed) return false;
      count(job);
    } catch (...) {
      note_failure(*assignment.input, current_failure());
    }
    return true;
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
  context.writer.inputs().add(input.path);
  JobResult result;
  run_on_workers(thread_count(context.options.engine), 1, 1, [&](int /*worker*/, std::size_t) {
    result = run_job(input, context.options.shard, MayReplace::anything, context);
  });
  context.leftovers.remove();
  return result;
}

// Which files an input reads is known only once it has loaded. So one that would replace a file
// waits for a second round, when all have. But a model is spared loading twice for the sake of its
// own earlier picture, which only a scene could have a use for.
BatchResult render_many(std::span<const SceneFile> inputs, JobContext& context) {
  for (const SceneFile& input : inputs) context.writer.inputs().add(input.path);
  const bool has_scenes = !std::ranges::all_of(inputs, is_model_file, &SceneFile::path);
  const std::vector<Assignment> assignments = assignments_of(context.options.shard, inputs);
  Batch batch(assignments.size(), context);
  const std::vector<Assignment> postponed =
      batch.run(assignments, has_scenes ? MayReplace::nothing : MayReplace::own_outputs);
  batch.run(postponed, MayReplace::anything);
  context.leftovers.remove();
  return batch.finish();
}

}  // namespace rc::cli
