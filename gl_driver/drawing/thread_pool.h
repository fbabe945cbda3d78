#pragma once

#include "raster/threads.h"

namespace rc::gl {

// A context's use of the process's workers: RENDER_CUBE_JOBS of them, or one for each processor
// that it may use. They start when there is first work for them, and again in a forked child.
class ThreadPool final : public raster::Threads {
 public:
  ThreadPool();  // throws InputError for a bad setting

  int count() const override { return count_; }
  void run(int jobs, const std::function<void(int)>& work) override;

 private:
  int count_;
};

}  // namespace rc::gl
