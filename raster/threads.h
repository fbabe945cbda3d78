#pragma once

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

}  // namespace rc::raster
