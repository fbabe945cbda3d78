#pragma once

#include <memory>
#include <vector>

#include "frame/backend.h"
#include "raster/buffer_pool.h"
#include "raster/kernels.h"
#include "raster/plan/pass_planner.h"

namespace rc::raster {

// Runs render passes, each step in parallel, and keeps its memory for the next frame.
class Pipeline {
 public:
  Pipeline(std::string_view simd, Threads& threads)
      : kernels_(kernels_for(simd)), threads_(threads), planner_(threads) {}

  // Without a framebuffer, it yields only what the passes store.
  void run(const Frame& frame, Framebuffer* framebuffer);
  void run_pass(const Frame& frame, const RenderPass& pass, Framebuffer* framebuffer);

  // Shows each probe what the pass would do, and changes nothing.
  void probe(const Frame& frame, const RenderPass& pass, std::span<Probe> probes);

  // All the vertices of one draw, whose plan starts at the first slot.
  const Geometry& shade_vertices(const DrawPlan& draw);

  BufferPool& buffers() { return buffers_; }
  const Kernels& kernels() const { return kernels_; }

 private:
  void draw(const Frame& frame, const RenderPass& pass, const OutputPlan& output);
  void make_geometry(const PassPlan& pass);
  void shade_vertices(const PassPlan& pass);
  void bin_primitives(const PassPlan& pass);
  Tile& tile_of(int worker, const PassPlan& pass);

  const Kernels& kernels_;
  Threads& threads_;
  PassPlanner planner_;
  BufferPool buffers_;
  Geometry geometry_;
  std::vector<std::unique_ptr<Tile>> tiles_;  // one for each worker
};

// Follows the pixel through the last pass, and the earlier ones whose colours that loads.
PixelHistory explain_pixel(Pipeline& pipeline, const Frame& frame, ivec2 pixel);

}  // namespace rc::raster
