#pragma once

#include <memory>
#include <type_traits>
#include <vector>

#include "gl_driver/api/debug.h"
#include "gl_driver/api/names.h"
#include "gl_driver/api/versions.h"
#include "gl_driver/buffers/bindings.h"
#include "gl_driver/buffers/transform_feedback.h"
#include "gl_driver/drawing/derived_state.h"
#include "gl_driver/drawing/drawing.h"
#include "gl_driver/drawing/feedback.h"
#include "gl_driver/drawing/queries.h"
#include "gl_driver/drawing/queue.h"
#include "gl_driver/framebuffers/framebuffer_state.h"
#include "gl_driver/lists/lists.h"
#include "gl_driver/pixels/pixel_state.h"
#include "gl_driver/programs/program_state.h"
#include "gl_driver/state/state.h"
#include "gl_driver/textures/texture_state.h"
#include "gl_driver/vertices/arrays.h"
#include "gl_driver/vertices/evaluators.h"
#include "gl_driver/vertices/immediate.h"

namespace rc::gl {

// What is derived from a context's state, and has to be made again when that changes.
namespace stale {
inline constexpr unsigned placement = 1;  // matrices, viewport, scissor and the like
inline constexpr unsigned state = 2;      // the DrawState
inline constexpr unsigned lights = 4;
inline constexpr unsigned textures = 8;
inline constexpr unsigned target = 16;
inline constexpr unsigned uniforms = 32;
inline constexpr unsigned all = 63;
}  // namespace stale

// What one glPushAttrib leaves for glPopAttrib to do.
using SavedAttributes = std::vector<Command>;

struct ShareGroup {
  Names<const DisplayList> lists;
  Names<BufferObject> buffers;
  GlslNames glsl_objects;
  TextureNames textures;
  SamplerNames samplers;
  FramebufferNames framebuffers;
  Names<SyncObject> syncs;
};

struct Context {
  // Takes what grant() gave, and shares objects with `other`, if that is not null. Throws
  // bad_alloc, and InputError for bad settings in the environment.
  explicit Context(const Context* other = nullptr, const Api& granted = grant({}).api);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  void changed(unsigned what) { stale_parts |= what; }

  // Programs often set what is set already, and that must cost nothing later.
  template <class T>
  void set(T& variable, const std::type_identity_t<T>& value, unsigned what = stale::state) {
    if (variable == value) return;
    variable = value;
    changed(what);
  }

  const Api api;
  GLenum error = GL_NO_ERROR;
  bool is_between_begin_and_end = false;
  unsigned stale_parts = stale::all;
  std::shared_ptr<ShareGroup> shared;
  ListState lists;

  AttributeValues current = initial_attributes();
  ArrayState arrays;
  Names<VertexArrayObject> array_objects;
  PixelBuffers pixel_buffers;
  BufferBindings buffers;
  EvaluatorState evaluators;
  EvaluatorMaps maps = initial_maps();
  ProgramState programs;
  TransformFeedbackState transform_feedback;
  Matrices matrices;
  TransformState transform;
  ViewportState viewport;
  RasterPosition raster;
  LightingState lighting;
  FogState fog;
  PointState point;
  LineState line;
  PolygonState polygon;
  std::shared_ptr<const PolygonStipple> polygon_stipple;  // null while it is all ones
  TextureState textures;
  PixelState pixels;

  ScissorState scissor;
  MultisampleState multisample;
  StencilState stencil;
  DepthState depth;
  ColorState color;
  FramebufferState framebuffers;

  FeedbackState feedback;
  QueryState queries;
  HintState hints;
  DebugState debug;
  std::vector<SavedAttributes> attribute_stack;
  std::vector<SavedAttributes> client_attribute_stack;

  PendingDraw pending;
  DerivedState derived;
  Queue queue;
  bool has_had_window = false;
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local Context* current_context;

// The same, or null if that is of another profile. So immediate mode pays for no check.
[[gnu::tls_model(
    "initial-exec")]] extern constinit thread_local Context* current_compatibility_context;

// Flushes the thread's last context. Either may be null. A context's first window gives it its
// viewport and scissor box; the size is 0 where there is none. Throws nothing.
void make_current(Context* context, ivec2 window_size);

}  // namespace rc::gl
