// The OSMesa door.
#include "gl_driver/osmesa/osmesa.h"

#include <fmt/format.h>

#include <exception>
#include <optional>
#include <string_view>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/api/messages.h"
#include "gl_driver/api/requests.h"
#include "gl_driver/capture/capture.h"
#include "gl_driver/osmesa/libgl_bridge.h"
#include "gl_driver/osmesa/memory_surface.h"

namespace gl = rc::gl;

struct osmesa_context {
  osmesa_context(OSMesaContext share, const gl::Api& api,
                 std::shared_ptr<gl::MemorySurface> its_surface)
      : context(share != nullptr ? &share->context : nullptr, api),
        surface(std::move(its_surface)) {}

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

OSMesaContext create_osmesa_context(const gl::Attributes& wanted, OSMesaContext share) {
  gl::Attributes values{{OSMESA_FORMAT, OSMESA_RGBA},
                        {OSMESA_DEPTH_BITS, 0},
                        {OSMESA_STENCIL_BITS, 0},
                        {OSMESA_ACCUM_BITS, 0},
                        {OSMESA_PROFILE, OSMESA_COMPAT_PROFILE},
                        {OSMESA_CONTEXT_MAJOR_VERSION, 1},
                        {OSMESA_CONTEXT_MINOR_VERSION, 0}};
  for (const auto& [name, value] : wanted) {
    if (!values.contains(name)) gl::announce_unknown_context_attribute(name);
    if (!values.contains(name) || value < 0) return nullptr;
    values[name] = value;
  }
  const GLenum format = values[OSMESA_FORMAT];
  if (!gl::MemoryImage::is_format(format)) {
    gl::announce_refusal(fmt::format(
        "the OSMesa format {:#x} was asked for, and this driver has only those of RGB and RGBA",
        format));
    return nullptr;
  }

  gl::ContextRequest request{.major = values[OSMESA_CONTEXT_MAJOR_VERSION],
                             .minor = values[OSMESA_CONTEXT_MINOR_VERSION]};
  if (values[OSMESA_PROFILE] != OSMESA_COMPAT_PROFILE) {
    if (values[OSMESA_PROFILE] != OSMESA_CORE_PROFILE) return nullptr;
    // Unlike EGL and GLX, OSMesa heeds the profile at any version.
    if (!request.has_profiles()) request = {.major = 3, .minor = 2};
    request.profile = gl::Profile::core;
  }
  const std::optional<gl::Api> api = gl::granted(request);
  if (!api) return nullptr;

  const bool has_stencil = values[OSMESA_STENCIL_BITS] > 0;
  const gl::SurfaceFormat buffers{
      .alpha = gl::is_one_of(format, {OSMESA_RGBA, OSMESA_BGRA, OSMESA_ARGB}),
      .depth = values[OSMESA_DEPTH_BITS] > 0,
      .stencil = has_stencil,
      .accum = values[OSMESA_ACCUM_BITS] > 0,
      .depth_bits = has_stencil || values[OSMESA_DEPTH_BITS] > 16 ? 24 : 16};
  return new osmesa_context(share, *api,
                            std::make_shared<gl::MemorySurface>(buffers, gl::MemoryImage{format}));
}

void release_osmesa_context() {
  if (OSMesaGetCurrentContext() != nullptr) gl::make_current(nullptr, rc::ivec2(0));
  gl::disconnect_libgl();
  last_made_current = nullptr;
}

}  // namespace

OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext share) {
  return OSMesaCreateContextExt(format, 24, 8, 0, share);
}

OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depth_bits, GLint stencil_bits,
                                     GLint accum_bits, OSMesaContext share) {
  return or_null([&] {
    return create_osmesa_context({{OSMESA_FORMAT, format},
                                  {OSMESA_DEPTH_BITS, depth_bits},
                                  {OSMESA_STENCIL_BITS, stencil_bits},
                                  {OSMESA_ACCUM_BITS, accum_bits}},
                                 share);
  });
}

OSMesaContext OSMesaCreateContextAttribs(const int* attributes, OSMesaContext share) {
  return or_null([&] { return create_osmesa_context(gl::attributes_in(attributes), share); });
}

// It writes nothing: programs often free their picture first.
void OSMesaDestroyContext(OSMesaContext context) {
  if (context == OSMesaGetCurrentContext()) release_osmesa_context();
  if (context == last_made_current) last_made_current = nullptr;  // its address may be used again
  delete context;
}

GLboolean OSMesaMakeCurrent(OSMesaContext context, void* buffer, GLenum type, GLsizei width,
                            GLsizei height) {
  const rc::ivec2 size(width, height);
  if (context == nullptr && buffer == nullptr) {
    glFlush();
    release_osmesa_context();
    return GL_TRUE;
  }
  if (context == nullptr || buffer == nullptr) return GL_FALSE;
  return or_null([&] {
    gl::MemorySurface& surface = *context->surface;
    if (!surface.image.takes_type(type) || glm::clamp(size, 1, rc::limits::image_side) != size) {
      gl::announce_refusal(fmt::format(
          "an OSMesa picture of {}x{} and type {:#x} was asked for; each side must be from 1 to "
          "{}, and the type must suit the format",
          width, height, type, rc::limits::image_side));
      return false;
    }
    // A context that only gets new memory may have had its old memory freed.
    if (context != OSMesaGetCurrentContext()) glFlush();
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
    *bytes_per_value = surface.bytes_per_depth();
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
  reinterpret_cast<PFNGLCLAMPCOLORPROC>(gl::find_command("glClampColor"))(
      GL_CLAMP_FRAGMENT_COLOR, clamps != GL_FALSE ? GL_TRUE : GL_FIXED_ONLY);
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
