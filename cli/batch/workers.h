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

// Calls work(lane, item) for the items from 0 to `count`, starting them in order. A lane does one
// item at a time, so it can own a backend and buffers. Threads beyond `lanes` help the rasterizer.
// After an exception no item is started, and the earliest item's exception is rethrown.
void run_in_lanes(int threads, int lanes, std::size_t count,
                  const std::function<void(int lane, std::size_t item)>& work);

// A backend for each lane, made when it is first used.
class Backends {
 public:
  // Makes the first at once, so that a missing driver is reported before any work is done.
  Backends(BackendName name, const Engine& engine);

  Backend& operator[](int lane);

 private:
  BackendName name_;
  std::string simd_;
  std::vector<std::unique_ptr<Backend>> lanes_;
};

}  // namespace rc::cli
