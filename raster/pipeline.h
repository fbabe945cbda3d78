#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <memory>

#include "raster/kernels.h"

namespace rc::raster {

// Runs a frame's passes in parallel, and keeps their buffers for the next frame.
class Pipeline {
 public:
  explicit Pipeline(std::string_view simd) : kernels_(kernels_for(simd)) {}

  // Plans the draws, shades their vertices and bins their triangles.
  void prepare(const Frame& frame, bool recording);

  // These two draw the frame that was prepared.
  void draw(const Frame& frame, Image& framebuffer);
  void probe(const Frame& frame, ivec2 sample, SampleHistory& history);

 private:
  void plan_draws(const Frame& frame, bool recording);
  void shade_vertices();
  void bin_triangles();
  Tile& thread_memory();

  const Kernels& kernels_;
  Geometry geometry_;
  std::vector<std::size_t> vertices_before_;  // each plan, and after the last
  std::size_t vertex_slots_ = 0;
  tbb::enumerable_thread_specific<std::unique_ptr<Tile>> tiles_;
};

}  // namespace rc::raster
