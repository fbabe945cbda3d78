// Draws and clears wait here, as the passes of a frame, until something needs their pixels.
#pragma once

#include <cstddef>
#include <memory>

#include "frame/frame.h"
#include "gl_driver/drawing/drawing.h"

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

  std::size_t held_bytes = 0;

 private:
  RenderPass& pass_for(const Target& target);
  RenderPass& start_pass(const Target& target);

  std::unique_ptr<raster::Renderer> renderer_;
  Frame frame_;
  Target target_;  // of the last pass
};

void flush_if_full(Context& c);

}  // namespace rc::gl
