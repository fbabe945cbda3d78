#include "raster/rasterizer.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "raster/pipeline.h"

namespace rc::raster {
namespace {

// Those of the oneTBB arena that it is called from.
class ArenaThreads final : public Threads {
 public:
  int count() const override { return tbb::this_task_arena::max_concurrency(); }

  // Isolated, so that a thread that waits here doesn't start on another frame of a batch.
  void run(int jobs, const std::function<void(int)>& work) override {
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(0, jobs, work, tbb::simple_partitioner()); });
  }
};

class Rasterizer final : public Backend {
 public:
  explicit Rasterizer(std::string_view simd) : pipeline_(simd, threads_) {}

  std::string name() const override { return "raster"; }
  std::string renderer() const override { return "render-cube rasterizer"; }

  void render(const Frame& frame, Framebuffer& framebuffer) override {
    pipeline_.run(frame, &framebuffer);
  }

 private:
  ArenaThreads threads_;
  Pipeline pipeline_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(std::string_view simd) {
  return std::make_unique<Rasterizer>(simd);
}

PixelHistory explain(const Frame& frame, ivec2 pixel, std::string_view simd) {
  ArenaThreads threads;
  Pipeline pipeline(simd, threads);
  return explain_pixel(pipeline, frame, pixel);
}

}  // namespace rc::raster
