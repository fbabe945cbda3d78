// Draws and clears wait here, as the passes of a frame, until something needs their pixels.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "frame/frame.h"
#include "gl_driver/drawing/drawing.h"
#include "gl_driver/drawing/thread_pool.h"
#include "gl_driver/framebuffers/unclamped_shading.h"
#include "gl_driver/vertices/arena.h"

namespace rc::raster {
class Renderer;
}

namespace rc::gl {

class Queue {
 public:
  Queue();
  ~Queue();

  void add(const Target& target, Draw draw);  // to the first layer, if there are several
  void add(const Target& target, Clear clear);

  // The queue is empty afterwards, even if this throws. Returns whether it had any work.
  bool run();

  // So that a program that never flushes takes no more memory than one that does.
  bool is_full() const;

  raster::Renderer& renderer() { return *renderer_; }

  // Lasts until the next run().
  Arena& memory() { return arena_; }

  std::size_t held_bytes = 0;
  bool drops_work = false;  // for conditional rendering

 private:
  // What a pass of the frame touches.
  struct Usage {
    Target target;
    // Textures and their slices, each with the bits of the target's own buffers that are among it.
    std::unordered_map<const Texels*, unsigned> sampled;
    unsigned written = 0;  // a bit for each Aspect of the target that a draw or a clear writes
    unsigned read = 0;     // likewise, for those that a draw samples

    // Returns the bits of what the state samples.
    unsigned add_samples(const DrawState& state);
    bool draws_into_what_is_used_by(const Usage& other) const;
  };

  // A draw that samples what it draws into has no defined result. With one thread it still has
  // the same one everywhere.
  struct FrameThreads final : raster::Threads {
    int count() const override { return has_feedback_loop ? 1 : pool.count(); }
    void run(int jobs, const std::function<void(int)>& work) override { pool.run(jobs, work); }

    ThreadPool pool;
    bool has_feedback_loop = false;
  };

  void reset();
  bool resume_pass(const Target& target);
  RenderPass& pass_for(const Target& target);
  RenderPass& start_pass(const Target& target);

  FrameThreads threads_;
  std::unique_ptr<raster::Renderer> renderer_;
  std::unique_ptr<std::byte[]> first_of_arena_;
  Arena arena_;
  Frame frame_;
  UnclampedShading unclamped_;
  std::vector<Usage> usages_;
  std::vector<Draw> spare_draws_;  // empty, with the room that an earlier pass needed
};

void flush_if_full(Context& c);

}  // namespace rc::gl
