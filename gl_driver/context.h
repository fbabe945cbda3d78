#pragma once

#include <memory>

#include "gl_driver/api/names.h"
#include "gl_driver/drawing/drawing.h"
#include "gl_driver/framebuffers/framebuffer_state.h"
#include "gl_driver/lists/lists.h"
#include "gl_driver/pixels/pixel_state.h"
#include "gl_driver/state/state.h"
#include "gl_driver/textures/texture_state.h"

namespace rc::gl {

// What is derived from a context's state, and has to be made again when that changes.
namespace stale {
inline constexpr unsigned placement = 1;  // matrices, viewport, scissor and the like
inline constexpr unsigned state = 2;      // the DrawState
inline constexpr unsigned lights = 4;
inline constexpr unsigned textures = 8;
inline constexpr unsigned target = 16;
inline constexpr unsigned all = 31;
}  // namespace stale

struct ShareGroup {
  TextureNames textures;
  FramebufferNames framebuffers;
};

struct Context {
  // Shares objects with `other`, if that is not null. Throws bad_alloc, and InputError for bad
  // settings in the environment.
  explicit Context(const Context* other = nullptr);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  void changed(unsigned what) { stale_parts |= what; }

  GLenum error = GL_NO_ERROR;
  bool is_between_begin_and_end = false;
  unsigned stale_parts = stale::all;
  std::shared_ptr<ShareGroup> shared;
  ListState lists;

  Matrices matrices;
  TransformState transform;
  ViewportState viewport;
  RasterPosition raster;
  LightingState lighting;
  FogState fog;
  PointState point;
  LineState line;
  PolygonState polygon;
  TextureState textures;
  PixelState pixels;

  ScissorState scissor;
  MultisampleState multisample;
  StencilState stencil;
  DepthState depth;
  ColorState color;
  FramebufferState framebuffers;

  bool has_had_window = false;
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local Context* current_context;

// Flushes the thread's last context. Either may be null. A context's first window gives it its
// viewport and scissor box; the size is 0 where there is none. Throws nothing.
void make_current(Context* context, ivec2 window_size);

}  // namespace rc::gl
