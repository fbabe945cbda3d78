// The OSMesa door.
#include "gl_driver/osmesa/osmesa.h"

#include <exception>
#include <map>
#include <string_view>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/api/messages.h"
#include "gl_driver/osmesa/libgl_bridge.h"
#include "gl_driver/osmesa/memory_surface.h"

namespace gl = rc::gl;

struct osmesa_context {
  osmesa_context(OSMesaContext share, std::shared_ptr<gl::MemorySurface> its_surface)
      : context(share != nullptr ? &share->context : nullptr), surface(std::move(its_surface)) {}

  gl::Context context;
  std::shared_ptr<gl::MemorySurface> surface;
};

namespace {

constinit thread_local OSMesaContext last_made_current = nullptr;

// OSMesa has no way to give a reason for a failure, so that goes to standard error.
template <class Function>
auto or_null(const Function& function) -> decltype(function()) {
  const gl::StandardFloatMode mode;
  try {
    return function();
  } catch (const std::exception& error) {
    gl::say(error.what());
    return {};
  }
}

// For the functions whose errors are GL's.
template <class Function>
void with_current_surface(const Function& function) {
  if (OSMesaContext current = OSMesaGetCurrentContext()) {
    gl::entry<void>([&](gl::Context&) { function(*current->surface); })();
  }
}

}  // namespace

OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext share) {
  return OSMesaCreateContextExt(format, 24, 8, 0, share);
}

OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depth_bits, GLint stencil_bits,
                                     GLint accum_bits, OSMesaContext share) {
  if (!gl::MemoryImage::is_format(format)) return nullptr;
  if (depth_bits < 0 || stencil_bits < 0 || accum_bits < 0) return nullptr;
  const gl::SurfaceFormat buffers{
      .alpha = gl::is_one_of(format, {OSMESA_RGBA, OSMESA_BGRA, OSMESA_ARGB}),
      .depth = depth_bits > 0,
      .stencil = stencil_bits > 0,
      .accum = accum_bits > 0};
  const gl::MemoryImage image{.format = format, .depth_bits = depth_bits};
  return or_null([&] {
    return new osmesa_context(share, std::make_shared<gl::MemorySurface>(buffers, image));
  });
}

OSMesaContext OSMesaCreateContextAttribs(const int* attributes, OSMesaContext share) {
  return or_null([&]() -> OSMesaContext {
    std::map<int, int> values{{OSMESA_FORMAT, OSMESA_RGBA},
                              {OSMESA_DEPTH_BITS, 0},
                              {OSMESA_STENCIL_BITS, 0},
                              {OSMESA_ACCUM_BITS, 0},
                              {OSMESA_PROFILE, OSMESA_COMPAT_PROFILE},
                              {OSMESA_CONTEXT_MAJOR_VERSION, 1},
                              {OSMESA_CONTEXT_MINOR_VERSION, 0}};
    for (const int* pair = attributes; pair != nullptr && pair[0] != 0; pair += 2) {
      if (!values.contains(pair[0])) return nullptr;
      values[pair[0]] = pair[1];
    }
    const int minor = values[OSMESA_CONTEXT_MINOR_VERSION];
    if (values[OSMESA_PROFILE] != OSMESA_COMPAT_PROFILE ||
        values[OSMESA_CONTEXT_MAJOR_VERSION] != 1 || minor < 0 || minor > 5) {
      gl::report_refused_context();
      return nullptr;
    }
    return OSMesaCreateContextExt(values[OSMESA_FORMAT], values[OSMESA_DEPTH_BITS],
                                  values[OSMESA_STENCIL_BITS], values[OSMESA_ACCUM_BITS], share);
  });
}

void OSMesaDestroyContext(OSMesaContext context) {
  if (context == OSMesaGetCurrentContext()) OSMesaMakeCurrent(nullptr, nullptr, 0, 0, 0);
  if (context == last_made_current) last_made_current = nullptr;  // its address may be used again
  delete context;
}

GLboolean OSMesaMakeCurrent(OSMesaContext context, void* buffer, GLenum type, GLsizei width,
                            GLsizei height) {
  const rc::ivec2 size(width, height);
  if (context == nullptr && buffer == nullptr) {
    if (OSMesaGetCurrentContext() != nullptr) gl::make_current(nullptr, rc::ivec2(0));
    gl::disconnect_libgl();
    last_made_current = nullptr;
    return GL_TRUE;
  }
  if (context == nullptr || buffer == nullptr || !context->surface->image.takes_type(type) ||
      glm::clamp(size, 1, rc::limits::image_side) != size) {
    return GL_FALSE;
  }
  return or_null([&] {
    gl::MemorySurface& surface = *context->surface;
    if (surface.size() != size) surface.resize(size);
    surface.image.address = buffer;
    surface.image.type = type;
    gl::connect_libgl();
    gl::make_current(&context->context, size);
    gl::bind_surfaces(context->context, context->surface, context->surface);
    last_made_current = context;
    return true;
  });
}

// Another door may have made its own context current since.
OSMesaContext OSMesaGetCurrentContext() {
  const bool is_current =
      last_made_current != nullptr && &last_made_current->context == gl::current_context;
  return is_current ? last_made_current : nullptr;
}

void OSMesaPixelStore(GLint name, GLint value) {
  with_current_surface([&](gl::MemorySurface& surface) {
    if (gl::one_of(name, {OSMESA_ROW_LENGTH, OSMESA_Y_UP}) == OSMESA_Y_UP) {
      surface.image.is_y_up = value != 0;
    } else {
      gl::require(value >= 0, GL_INVALID_VALUE);
      surface.image.row_length = value;
    }
  });
}

void OSMesaGetIntegerv(GLint name, GLint* value) {
  if (name == OSMESA_MAX_WIDTH || name == OSMESA_MAX_HEIGHT) {
    *value = rc::limits::image_side;
    return;
  }
  with_current_surface([&](const gl::MemorySurface& surface) {
    switch (name) {
      case OSMESA_WIDTH: *value = surface.size().x; break;
      case OSMESA_HEIGHT: *value = surface.size().y; break;
      case OSMESA_FORMAT: *value = static_cast<GLint>(surface.image.format); break;
      case OSMESA_TYPE: *value = static_cast<GLint>(surface.image.type); break;
      case OSMESA_ROW_LENGTH: *value = surface.image.row_length; break;
      case OSMESA_Y_UP: *value = surface.image.is_y_up ? 1 : 0; break;
      default: gl::fail(GL_INVALID_ENUM);
    }
  });
}

GLboolean OSMesaGetDepthBuffer(OSMesaContext context, GLint* width, GLint* height,
                               GLint* bytes_per_value, void** buffer) {
  *width = *height = *bytes_per_value = 0;
  *buffer = nullptr;
  if (context == nullptr) return GL_FALSE;
  gl::MemorySurface& surface = *context->surface;
  if (surface.image.address == nullptr || !surface.depth) return GL_FALSE;
  return or_null([&] {
    if (context == OSMesaGetCurrentContext()) gl::flush(context->context);
    *buffer = surface.show_depths();
    *width = surface.size().x;
    *height = surface.size().y;
    *bytes_per_value = surface.image.bytes_per_depth();
    return true;
  });
}

GLboolean OSMesaGetColorBuffer(OSMesaContext context, GLint* width, GLint* height, GLint* format,
                               void** buffer) {
  *width = *height = *format = 0;
  *buffer = context != nullptr ? context->surface->image.address : nullptr;
  if (*buffer == nullptr) return GL_FALSE;
  if (context == OSMesaGetCurrentContext()) glFlush();
  *width = context->surface->size().x;
  *height = context->surface->size().y;
  *format = static_cast<GLint>(context->surface->image.format);
  return GL_TRUE;
}

void OSMesaColorClamp(GLboolean clamps) {
  if (clamps == GL_FALSE) gl::report_unimplemented("OSMesaColorClamp(GL_FALSE)");
}

void OSMesaPostprocess(OSMesaContext, const char*, unsigned level) {
  if (level != 0) gl::report_unimplemented("OSMesaPostprocess");
}

OSMESAproc OSMesaGetProcAddress(const char* name) {
  if (name == nullptr) return nullptr;
#define OSMESA_FUNCTION(function) \
  if (std::string_view(name) == #function) return reinterpret_cast<OSMESAproc>(function)
  OSMESA_FUNCTION(OSMesaCreateContext);
  OSMESA_FUNCTION(OSMesaCreateContextExt);
  OSMESA_FUNCTION(OSMesaCreateContextAttribs);
  OSMESA_FUNCTION(OSMesaDestroyContext);
  OSMESA_FUNCTION(OSMesaMakeCurrent);
  OSMESA_FUNCTION(OSMesaGetCurrentContext);
  OSMESA_FUNCTION(OSMesaPixelStore);
  OSMESA_FUNCTION(OSMesaGetIntegerv);
  OSMESA_FUNCTION(OSMesaGetDepthBuffer);
  OSMESA_FUNCTION(OSMesaGetColorBuffer);
  OSMESA_FUNCTION(OSMesaGetProcAddress);
  OSMESA_FUNCTION(OSMesaColorClamp);
  OSMESA_FUNCTION(OSMesaPostprocess);
  return gl::find_command(name);
}
