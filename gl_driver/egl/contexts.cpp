#include "gl_driver/egl/contexts.h"

#include "gl_driver/capture/capture.h"

namespace rc::gl::egl {
namespace {

Api api_asked_for(EGLenum client_api, const Attributes& wanted) {
  const bool is_es = client_api == EGL_OPENGL_ES_API;
  ContextRequest request;
  EGLint mask = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
  EGLint flags = 0;
  for (const auto& [name, value] : wanted) {
    const auto flag_if = [is_set = value != EGL_FALSE](EGLint bit) { return is_set ? bit : 0; };
    switch (name) {
      case EGL_CONTEXT_MAJOR_VERSION: request.major = value; break;
      case EGL_CONTEXT_MINOR_VERSION: request.minor = value; break;
      case EGL_CONTEXT_OPENGL_PROFILE_MASK:
        check(!is_es, EGL_BAD_ATTRIBUTE);
        mask = value;
        break;
      case EGL_CONTEXT_FLAGS_KHR: flags |= value; break;
      case EGL_CONTEXT_OPENGL_DEBUG: flags |= flag_if(EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR); break;
      case EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE:
        flags |= flag_if(EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR);
        break;
      case EGL_CONTEXT_OPENGL_ROBUST_ACCESS:
        flags |= flag_if(EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR);
        break;
      case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY:
        if (value != EGL_NO_RESET_NOTIFICATION) flags |= EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR;
        break;
      default: announce_unknown_context_attribute(name); throw Error{EGL_BAD_ATTRIBUTE};
    }
  }
  if ((flags & EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR) != 0) {
    announce_robust_context();
    throw Error{EGL_BAD_MATCH};
  }
  const EGLint forward = is_es ? 0 : EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR;
  check((flags & ~(EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR | forward)) == 0, EGL_BAD_ATTRIBUTE);
  request.is_debug = (flags & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR) != 0;
  request.is_forward_compatible = (flags & forward) != 0;
  if (is_es) {
    request.profile = Profile::es;
  } else if (request.has_profiles() && mask != EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT) {
    check(mask == EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_BAD_MATCH);
    request.profile = Profile::core;
  }
  const std::optional<Api> api = granted(request);
  check(api.has_value(), EGL_BAD_MATCH);
  return *api;
}

}  // namespace

OwnedContext::OwnedContext(EGLenum client_api, const Config* its_config, const OwnedContext* share,
                           const Attributes& wanted)
    : config(its_config),
      context(share != nullptr ? &share->context : nullptr, api_asked_for(client_api, wanted)) {}

EGLint OwnedContext::attribute(EGLint name) const {
  const auto* drawable = static_cast<const Drawable*>(context.framebuffers.draw.surface.get());
  switch (name) {
    case EGL_CONFIG_ID: return config != nullptr ? config->id : 0;
    case EGL_CONTEXT_CLIENT_TYPE: return context.api.is_es() ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
    case EGL_CONTEXT_CLIENT_VERSION: return context.api.version / 10;
    case EGL_RENDER_BUFFER: return drawable != nullptr ? drawable->attribute(name) : EGL_NONE;
    default: throw Error{EGL_BAD_ATTRIBUTE};
  }
}

void Bindings::bind(const Binding& binding) {
  for (const auto& [thread, other] : of_threads_) {
    const auto uses = [&theirs = other](const std::shared_ptr<Drawable>& drawable) {
      return drawable && (drawable == theirs.draw || drawable == theirs.read);
    };
    check(thread == std::this_thread::get_id() ||
              (other.context != binding.context && !uses(binding.draw) && !uses(binding.read)),
          EGL_BAD_ACCESS);
  }
  if (binding.draw) {
    const bool exists = binding.draw->follow_size();
    check(exists && (binding.read == binding.draw || binding.read->follow_size()),
          EGL_BAD_NATIVE_WINDOW);
  }
  release();
  of_threads_[std::this_thread::get_id()] = binding;
  Context& c = binding.context->context;
  const bool has_pixels = binding.draw && !binding.draw->is_empty();
  make_current(&c, has_pixels ? binding.draw->size() : ivec2(0));
  if (binding.draw) bind_surfaces(c, binding.draw, binding.read);
}

void Bindings::release() {
  const auto node = of_threads_.extract(std::this_thread::get_id());
  if (node) release_context(node.mapped().context->context);
}

std::shared_ptr<Drawable> Bindings::current_drawable() const {
  const auto binding = of_threads_.find(std::this_thread::get_id());
  return binding != of_threads_.end() ? binding->second.draw : nullptr;
}

}  // namespace rc::gl::egl
