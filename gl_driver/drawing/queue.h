// Draws and clears wait here, as the passes of a frame, until something needs their pixels.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "frame/frame.h"
#include "gl_driver/drawing/drawing.h"
#include "gl_driver/drawing/thread_pool.h"
#include "gl_driver/vertices/arena.h"

namespace rc::raster {
class Renderer;
}

namespace rc::gl {

class Queue {
 public:
  Queue();
  ~Queue();

  void add(const Target& target, Draw draw);
  void add(const Target& target, Clear clear);

  // The queue is empty afterwards, even if this throws. Returns whether it had any work.
  bool run();

  // So that a program that never flushes takes no more memory than one that does.
  bool is_full() const;

  raster::Renderer& renderer() { return *renderer_; }

  // Lasts until the next run().
  Arena& memory() { return arena_; }

  std::size_t held_bytes = 0;

 private:
  // What a pass of the frame touches.
  struct Usage {
    Target target;
    std::vector<const Texels*> sampled;

    bool draws_into_what_is_used_by(const Usage& other) const;
  };

  void reset();
  bool resume_pass(const Target& target);
  RenderPass& pass_for(const Target& target);
  RenderPass& start_pass(const Target& target);

  ThreadPool threads_;
  std::unique_ptr<raster::Renderer> renderer_;
  std::unique_ptr<std::byte[]> first_of_arena_;
  Arena arena_;
  Frame frame_;
  std::vector<Usage> usages_;
  std::vector<Draw> spare_draws_;  // empty, with the room that an earlier pass needed
};

void flush_if_full(Context& c);

}  // namespace rc::gl
