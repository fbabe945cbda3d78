#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>

namespace rc::raster {

// Where the rasterizer's work runs. The program lends it oneTBB's threads; the driver, which lives
// in other people's processes, has its own.
class Threads {
 public:
  virtual ~Threads() = default;

  virtual int count() const = 0;

  // Calls work(i) once for each i below `jobs`, which is at most count(), and waits for them all.
  // They need not run at the same time. `work` throws nothing.
  virtual void run(int jobs, const std::function<void(int)>& work) = 0;
};

constexpr std::size_t parts_of(std::size_t total, std::size_t size) {
  return (total + size - 1) / size;
}

// Calls work(item, worker). Workers take the next item as they come free, which balances uneven
// work to the last item. The first exception is rethrown once all have stopped.
template <class Work>
void share_out(Threads& threads, std::size_t count, const Work& work) {
  const int workers = static_cast<int>(std::min<std::size_t>(count, threads.count()));
  if (workers <= 1) {
    for (std::size_t item = 0; item < count; ++item) work(item, 0);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  threads.run(workers, [&](int worker) {
    try {
      for (std::size_t item = next++; item < count; item = next++) work(item, worker);
    } catch (...) {
      next = count;
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

// The same, for items too small to be worth a task each.
template <class Work>
void for_each_in_parallel(Threads& threads, std::size_t count, std::size_t per_task,
                          const Work& work) {
  share_out(threads, parts_of(count, per_task), [&](std::size_t task, int worker) {
    const std::size_t end = std::min(count, (task + 1) * per_task);
    for (std::size_t item = task * per_task; item < end; ++item) work(item, worker);
  });
}

}  // namespace rc::raster
