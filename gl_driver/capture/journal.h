// A thread's drawing calls in a frame that `run` has chosen, for its digests and its explanation.
#pragma once

#include <atomic>
#include <string>
#include <string_view>

namespace rc {
struct Clear;
struct Draw;
struct Frame;
namespace raster {
class Renderer;
}
namespace run_channel {
struct Orders;
}
}  // namespace rc

namespace rc::gl {

struct Context;
class Surface;

// Those that can change a pixel. They are the calls that are numbered, from 0 in each frame.
consteval bool is_drawing_command(std::string_view name) {
  for (const char* whole : {"glAccum", "glBegin", "glBitmap", "glClear", "glCopyPixels"}) {
    if (name == whole) return true;
  }
  for (const char* stem : {"glBlitFramebuffer", "glCallList", "glClearBuffer", "glDraw",
                           "glEvalMesh", "glMultiDraw", "glRect"}) {
    if (name.starts_with(stem)) return !name.starts_with("glDrawBuffer");
  }
  return false;
}

extern constinit std::atomic<bool> has_journal;

// Only while there is one.
void journal_call(Context& c, const char* command);
void journal_draw(const Draw& draw);
void journal_clear(const Clear& clear);
void run_with_journal(const Frame& frame, raster::Renderer& renderer);

// For all threads, from now on.
void keep_journal(const run_channel::Orders& orders);

struct FrameAccount {
  std::string digests;
  std::string explanation;
};

// Once the surface's frame has ended.
FrameAccount read_journal(const Surface& surface, int frame);
void clear_journal();

}  // namespace rc::gl
