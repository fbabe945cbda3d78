#include "cli/batch/workers.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <exception>
#include <map>
#include <mutex>

namespace rc::cli {

int thread_count(const Engine& engine) {
  return engine.threads ? *engine.threads : tbb::this_task_arena::max_concurrency();
}

void run_on_workers(int threads, int workers, std::size_t count, const Work& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] { run_on_idle_workers(workers, count, work); });
}

void run_on_idle_workers(int workers, std::size_t count, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> failures;
  const auto run_worker = [&](int worker) {
    for (std::size_t item = next++; item < count; item = next++) {
      // An exception that reached oneTBB would cancel the other workers' loops in mid-frame, and
      // they would save what they had drawn so far.
      try {
        // Or a thread that waits for its frame's tiles could take up a whole other worker.
        tbb::this_task_arena::isolate([&] { work(worker, item); });
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        failures[item] = std::current_exception();
      }
    }
  };
  tbb::task_group group;
  for (int worker = 1; worker < workers && std::size_t(worker) < count; ++worker) {
    group.run([&run_worker, worker] { run_worker(worker); });
  }
  run_worker(0);
  group.wait();
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace rc::cli
