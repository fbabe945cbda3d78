// The buffers of a window, a pbuffer or an OSMesa image, which doors make and bind to contexts.
#pragma once

#include <memory>
#include <vector>

#include "gl_driver/capture/capture.h"
#include "gl_driver/pixels/layout.h"
#include "gl_driver/textures/image_store.h"

namespace rc::gl {

enum class Buffering {
  front_only,
  shared,  // one buffer that is both front and back, as in an EGL pbuffer
  front_and_back
};

struct SurfaceFormat {
  bool alpha = true;
  bool depth = true;
  bool stencil = true;
  bool accum = false;
  int samples = 1;  // or 4
  Buffering buffering = Buffering::front_only;
  bool srgb = false;    // to ES too; to a desktop context every surface is
  int depth_bits = 24;  // or 16
};

class Surface {
 public:
  // Each side is from 1 to limits::image_side. Both throw bad_alloc.
  Surface(const SurfaceFormat& surface_format, ivec2 initial_size);
  virtual ~Surface() = default;

  // Loses the contents. A context that has it must then be told: changed(stale::target).
  void resize(ivec2 new_size);
  ivec2 size() const { return front->size; }

  // Packs the front buffer. Work that draws into it must have been flushed.
  void read_front(const DestinationImage& image, bool from_top = false) const;

  // Where a door copies the front buffer out: after a swap, and at a flush if it was drawn into.
  virtual void show_front() {}

  const SurfaceFormat format;
  std::shared_ptr<ImageStore> front;
  std::shared_ptr<ImageStore> back;  // null, the front buffer, or one of its own
  std::shared_ptr<ImageStore> depth;
  std::shared_ptr<ImageStore> stencil;
  std::vector<vec4> accum;  // empty until it is used
  bool is_front_unshown = false;
  FrameEnds frame_ends;
};

// Comes after make_current().
void bind_surfaces(Context& c, std::shared_ptr<Surface> draw, std::shared_ptr<Surface> read);

// Takes away its surfaces. It stops being current, unless another door has replaced it already.
void release_context(Context& c);

// Flushes the thread's context first. The back buffer keeps its contents. Throws bad_alloc.
void swap_buffers(Surface& surface);

}  // namespace rc::gl
