#include "gl_driver/context.h"

#include "gl_driver/api/entry.h"
#include "gl_driver/capture/capture.h"

namespace rc::gl {

constinit thread_local Context* current_context = nullptr;
constinit thread_local Context* current_compatibility_context = nullptr;

Context::Context(const Context* other, const Api& granted)
    : api(granted), shared(other != nullptr ? other->shared : std::make_shared<ShareGroup>()) {
  debug.is_enabled = api.is_debug;
  announce_context();
}

Context::~Context() { release_program(*this); }

void make_current(Context* context, ivec2 window_size) {
  entry<void>([](Context& c) {
    flush(c);
    release_textures(c);
  })();
  current_context = context;
  current_compatibility_context =
      context != nullptr && context->api.is_compatibility() ? context : nullptr;
  if (context == nullptr) return;
  announce_current_thread();
  context->changed(stale::all);
  if (!context->has_had_window && window_size != ivec2(0)) {
    context->has_had_window = true;
    context->viewport.area = context->scissor.box = {{0, 0}, window_size};
  }
}

}  // namespace rc::gl
