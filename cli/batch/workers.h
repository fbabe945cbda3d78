// Threads, and the backends that they draw with.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "cli/options.h"
#include "frame/backend.h"

namespace rc::cli {

int thread_count(const Engine& engine);

using Work = std::function<void(int worker, std::size_t item)>;

// Calls work(worker, item) for the items from 0 to `count`, starting them in order. A worker does
// one item at a time, so it can own a backend and buffers. Threads beyond `workers` help the
// rasterizer. After an exception no item is started, and the earliest item's exception is rethrown.
void run_on_workers(int threads, int workers, std::size_t count, const Work& work);

// The same within an item of run_on_workers(), on whichever of its threads are idle.
void share_out(int workers, std::size_t count, const Work& work);

// A backend for each worker, made when it is first used.
class Backends {
 public:
  // Makes the first at once, so that a missing driver is reported before any work is done.
  Backends(BackendName name, const Engine& engine);

  Backend& operator[](int worker);

 private:
  BackendName name_;
  std::string simd_;
  std::vector<std::unique_ptr<Backend>> backends_;
};

}  // namespace rc::cli
