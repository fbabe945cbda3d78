#include "gl_driver/egl/display.h"

#include <algorithm>
#include <utility>

#include "gl_driver/api/attribute_lists.h"
#include "gl_driver/api/messages.h"

namespace rc::gl::egl {
namespace {

// EGL_KHR_create_context. Anything but OpenGL 1.5 or earlier, with all its features, is refused.
void check_context_request(const EGLint* attributes) {
  std::pair version(1, 0);
  for (const auto& [name, value] : attributes_in(attributes, EGL_NONE)) {
    switch (name) {
      case EGL_CONTEXT_MAJOR_VERSION: version.first = value; break;
      case EGL_CONTEXT_MINOR_VERSION: version.second = value; break;
      case EGL_CONTEXT_OPENGL_PROFILE_MASK:
        if (value == EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT) report_refused_context();
        check(value == EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_BAD_MATCH);
        break;
      case EGL_CONTEXT_FLAGS_KHR:
        check((value & ~EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR) == 0, EGL_BAD_MATCH);
        break;
      case EGL_CONTEXT_OPENGL_DEBUG: break;
      case EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE:
      case EGL_CONTEXT_OPENGL_ROBUST_ACCESS: check(value == EGL_FALSE, EGL_BAD_MATCH); break;
      case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY:
        check(value == EGL_NO_RESET_NOTIFICATION, EGL_BAD_MATCH);
        break;
      default: throw Error{EGL_BAD_ATTRIBUTE};
    }
  }
  if (version > std::pair(1, 5)) report_refused_context();
  check(version >= std::pair(1, 0) && version <= std::pair(1, 5), EGL_BAD_MATCH);
}

ivec2 requested_size(const EGLint* attributes) {
  ivec2 size(0);
  bool takes_largest = false;
  for (const auto& [name, value] : attributes_in(attributes, EGL_NONE)) {
    switch (name) {
      case EGL_WIDTH: size.x = value; break;
      case EGL_HEIGHT: size.y = value; break;
      case EGL_LARGEST_PBUFFER: takes_largest = value != EGL_FALSE; break;
      case EGL_TEXTURE_FORMAT:
      case EGL_TEXTURE_TARGET: check(value == EGL_NO_TEXTURE, EGL_BAD_ATTRIBUTE); break;
      case EGL_GL_COLORSPACE: check(value == EGL_GL_COLORSPACE_LINEAR, EGL_BAD_MATCH); break;
      case EGL_MIPMAP_TEXTURE:
      case EGL_VG_COLORSPACE:
      case EGL_VG_ALPHA_FORMAT: break;
      default: throw Error{EGL_BAD_ATTRIBUTE};
    }
  }
  check(size.x >= 0 && size.y >= 0, EGL_BAD_PARAMETER);
  check(takes_largest || std::max(size.x, size.y) <= limits::image_side, EGL_BAD_ALLOC);
  return glm::min(size, limits::image_side);
}

}  // namespace

const std::shared_ptr<Display::Pbuffer>& Display::pbuffer_of(EGLSurface handle) const {
  check(pbuffers_.contains(handle), EGL_BAD_SURFACE);
  return pbuffers_.at(handle);
}

const std::shared_ptr<Display::OwnedContext>& Display::context_of(EGLContext handle) const {
  check(contexts_.contains(handle), EGL_BAD_CONTEXT);
  return contexts_.at(handle);
}

void Display::terminate() {
  is_initialized_ = false;
  contexts_.clear();
  pbuffers_.clear();
}

EGLSurface Display::create_pbuffer(EGLConfig config_handle, const EGLint* attributes) {
  const Config& config = config_of(config_handle);
  const ivec2 size = requested_size(attributes);
  const auto pbuffer = std::make_shared<Pbuffer>(
      Pbuffer{config, size, std::make_shared<Surface>(config.format, glm::max(size, 1))});
  pbuffers_[pbuffer.get()] = pbuffer;
  return pbuffer.get();
}

void Display::destroy_surface(EGLSurface surface) {
  check(pbuffers_.erase(surface) > 0, EGL_BAD_SURFACE);
}

EGLint Display::query_surface(EGLSurface surface, EGLint name) const {
  const Pbuffer& pbuffer = *pbuffer_of(surface);
  switch (name) {
    case EGL_WIDTH: return pbuffer.size.x;
    case EGL_HEIGHT: return pbuffer.size.y;
    case EGL_CONFIG_ID: return pbuffer.config.id;
    case EGL_RENDER_BUFFER: return EGL_BACK_BUFFER;
    case EGL_SWAP_BEHAVIOR: return EGL_BUFFER_PRESERVED;
    case EGL_MULTISAMPLE_RESOLVE: return EGL_MULTISAMPLE_RESOLVE_DEFAULT;
    case EGL_GL_COLORSPACE: return EGL_GL_COLORSPACE_LINEAR;
    case EGL_TEXTURE_FORMAT:
    case EGL_TEXTURE_TARGET: return EGL_NO_TEXTURE;
    case EGL_LARGEST_PBUFFER:
    case EGL_MIPMAP_TEXTURE:
    case EGL_MIPMAP_LEVEL: return 0;
    case EGL_HORIZONTAL_RESOLUTION:
    case EGL_VERTICAL_RESOLUTION:
    case EGL_PIXEL_ASPECT_RATIO: return EGL_UNKNOWN;
    default: throw Error{EGL_BAD_ATTRIBUTE};
  }
}

std::shared_ptr<Surface> Display::surface_to_swap(EGLSurface surface) const {
  const auto binding = bindings_.find(std::this_thread::get_id());
  check(binding != bindings_.end() && binding->second.draw == pbuffer_of(surface), EGL_BAD_SURFACE);
  return binding->second.draw->surface;
}

EGLContext Display::create_context(EGLConfig config, EGLContext share, const EGLint* attributes) {
  const Config* chosen = config == EGL_NO_CONFIG_KHR ? nullptr : &config_of(config);
  const Context* other = share == EGL_NO_CONTEXT ? nullptr : context_of(share)->context.get();
  check_context_request(attributes);
  const auto owned =
      std::make_shared<OwnedContext>(OwnedContext{chosen, std::make_unique<Context>(other)});
  contexts_[owned.get()] = owned;
  return owned.get();
}

void Display::destroy_context(EGLContext context) {
  check(contexts_.erase(context) > 0, EGL_BAD_CONTEXT);
}

EGLint Display::query_context(EGLContext context, EGLint name) const {
  const OwnedContext& owned = *context_of(context);
  switch (name) {
    case EGL_CONFIG_ID: return owned.config != nullptr ? owned.config->id : 0;
    case EGL_CONTEXT_CLIENT_TYPE: return EGL_OPENGL_API;
    case EGL_CONTEXT_CLIENT_VERSION: return 1;
    case EGL_RENDER_BUFFER:
      return owned.context->framebuffers.draw.surface ? EGL_BACK_BUFFER : EGL_NONE;
    default: throw Error{EGL_BAD_ATTRIBUTE};
  }
}

void Display::make_current(EGLSurface draw, EGLSurface read, EGLContext context) {
  check((draw == EGL_NO_SURFACE) == (read == EGL_NO_SURFACE), EGL_BAD_MATCH);
  if (context == EGL_NO_CONTEXT) {
    check(draw == EGL_NO_SURFACE, EGL_BAD_MATCH);
    return release_thread();
  }
  check(is_initialized_, EGL_NOT_INITIALIZED);
  Binding binding{context_of(context)};
  if (draw != EGL_NO_SURFACE) binding = {binding.context, pbuffer_of(draw), pbuffer_of(read)};
  for (const auto& [thread, other] : bindings_) {
    const auto uses = [&theirs = other](const std::shared_ptr<Pbuffer>& pbuffer) {
      return pbuffer && (pbuffer == theirs.draw || pbuffer == theirs.read);
    };
    check(thread == std::this_thread::get_id() ||
              (other.context != binding.context && !uses(binding.draw) && !uses(binding.read)),
          EGL_BAD_ACCESS);
  }

  release_thread();
  bindings_[std::this_thread::get_id()] = binding;
  Context& c = *binding.context->context;
  gl::make_current(&c, binding.draw ? binding.draw->size : ivec2(0));
  if (binding.draw) bind_surfaces(c, binding.draw->surface, binding.read->surface);
}

void Display::release_thread() {
  const auto node = bindings_.extract(std::this_thread::get_id());
  if (node) release_context(*node.mapped().context->context);
}

}  // namespace rc::gl::egl
