// The functions of EGL 1.4 and of its device extensions, as libEGL passes them on.
#include "gl_driver/egl/functions.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <new>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/messages.h"
#include "gl_driver/egl/display.h"

namespace rc::gl::egl {
namespace {

struct Door {
  std::mutex mutex;
  Display display;
};

Door& door() {
  static auto& instance = *new Door;  // hosts call EGL from their exit handlers
  return instance;
}

thread_local EGLint last_error = EGL_SUCCESS;

// Returns what `function` does, or EGL_TRUE if that is nothing; after an error, 0.
template <class Function>
auto guarded(const Function& function) noexcept {
  constexpr bool is_void = std::is_void_v<decltype(function())>;
  using Result = std::conditional_t<is_void, EGLBoolean, decltype(function())>;
  try {
    const StandardFloatMode mode;
    last_error = EGL_SUCCESS;
    if constexpr (is_void) {
      return function(), Result(EGL_TRUE);
    } else {
      return function();
    }
  } catch (const Error& error) {
    last_error = error.code;
  } catch (const std::bad_alloc&) {
    last_error = EGL_BAD_ALLOC;
  } catch (const std::exception& error) {
    say(error.what());
    last_error = EGL_BAD_ALLOC;
  } catch (...) {  // a GL error, in the work that a swap finishes
    last_error = EGL_BAD_SURFACE;
  }
  return Result();
}

template <class Function>
auto on_any_display(EGLDisplay handle, const Function& function) {
  return guarded([&] {
    check(handle == the_display(), EGL_BAD_DISPLAY);
    const std::scoped_lock lock(door().mutex);
    return function(door().display);
  });
}

template <class Function>
auto on_display(EGLDisplay handle, const Function& function) {
  return on_any_display(handle, [&](Display& display) {
    check(display.is_initialized(), EGL_NOT_INITIALIZED);
    return function(display);
  });
}

// A member of Display, with its arguments as they are.
template <auto member, class... Arguments>
auto forwarded(EGLDisplay handle, Arguments... arguments) {
  return on_display(handle, [&](Display& display) { return (display.*member)(arguments...); });
}

template <auto member>
EGLBoolean queried(EGLDisplay handle, void* object, EGLint name, EGLint* value) {
  return on_display(handle, [&](Display& display) {
    check(value != nullptr, EGL_BAD_PARAMETER);
    *value = (display.*member)(object, name);
  });
}

// For what no config allows. The other arguments are not looked at.
template <class Result, EGLint code>
Result refused(EGLDisplay handle) {
  return on_display(handle, [](Display&) -> Result { throw Error{code}; });
}

EGLBoolean initialize(EGLDisplay handle, EGLint* major, EGLint* minor) {
  return on_any_display(handle, [&](Display& display) {
    display.initialize();
    if (major != nullptr) *major = 1;
    if (minor != nullptr) *minor = 4;
  });
}

EGLBoolean terminate(EGLDisplay handle) {
  return on_any_display(handle, [](Display& display) { display.terminate(); });
}

const char* query_string(EGLDisplay handle, EGLint name) {
  if (handle == EGL_NO_DISPLAY && name == EGL_EXTENSIONS) {
    return "EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration "
           "EGL_EXT_device_query EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses";
  }
  return on_display(handle, [&](Display&) -> const char* {
    switch (name) {
      case EGL_VENDOR: return "render-cube";
      case EGL_VERSION: return "1.4";
      case EGL_CLIENT_APIS: return "OpenGL";
      case EGL_EXTENSIONS:
        return "EGL_KHR_create_context EGL_KHR_get_all_proc_addresses EGL_KHR_no_config_context "
               "EGL_KHR_surfaceless_context";
      default: throw Error{EGL_BAD_PARAMETER};
    }
  });
}

EGLBoolean choose_config(EGLDisplay handle, const EGLint* attributes, EGLConfig* out, EGLint room,
                         EGLint* count) {
  return on_display(handle, [&](Display&) {
    check(count != nullptr, EGL_BAD_PARAMETER);
    const std::vector<const Config*> configs = matching_configs(attributes);
    *count = static_cast<EGLint>(configs.size());
    if (out != nullptr) *count = std::clamp(room, 0, *count);
    for (int i = 0; out != nullptr && i < *count; ++i) out[i] = const_cast<Config*>(configs[i]);
  });
}

EGLBoolean get_configs(EGLDisplay handle, EGLConfig* out, EGLint room, EGLint* count) {
  const EGLint any[] = {EGL_SURFACE_TYPE, EGL_DONT_CARE, EGL_NONE};
  return choose_config(handle, any, out, room, count);
}

EGLBoolean get_config_attrib(EGLDisplay handle, EGLConfig config, EGLint name, EGLint* value) {
  return on_display(handle, [&](Display&) {
    check(value != nullptr, EGL_BAD_PARAMETER);
    *value = config_of(config).attribute(name);
  });
}

EGLContext create_context(EGLDisplay handle, EGLConfig config, EGLContext share,
                          const EGLint* attributes) {
  return on_display(handle, [&](Display& display) {
    if (current_api() != EGL_OPENGL_API) report_refused_context();
    check(current_api() == EGL_OPENGL_API, EGL_BAD_MATCH);
    return display.create_context(config, share, attributes);
  });
}

// Queued work is done first, so that other threads need not wait for it.
EGLBoolean make_current(EGLDisplay handle, EGLSurface draw, EGLSurface read, EGLContext context) {
  entry<void>(flush)();
  return on_any_display(handle, [&](Display& d) { d.make_current(draw, read, context); });
}

EGLBoolean release_thread() {
  return make_current(the_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

EGLBoolean swap_surface(EGLDisplay handle, EGLSurface surface) {
  const std::shared_ptr<Surface> found = forwarded<&Display::surface_to_swap>(handle, surface);
  return found ? guarded([&] { swap_buffers(*found); }) : EGL_FALSE;
}

EGLBoolean surface_attrib(EGLDisplay handle, EGLSurface surface, EGLint name, EGLint value) {
  return on_display(handle, [&](Display& display) {
    const EGLint present = display.query_surface(surface, name);
    check(name == EGL_SWAP_BEHAVIOR || value == present, EGL_BAD_MATCH);
  });
}

EGLBoolean swap_interval(EGLDisplay handle, EGLint /*interval*/) {
  return on_display(handle, [](Display&) {});
}

EGLBoolean wait_client() { return guarded(entry<void>(flush)); }
EGLBoolean wait_native(EGLint engine) {
  return guarded([&] { check(engine == EGL_CORE_NATIVE_ENGINE, EGL_BAD_PARAMETER); });
}
EGLint get_error() { return std::exchange(last_error, EGL_SUCCESS); }

EGLBoolean query_devices(EGLint room, EGLDeviceEXT* out, EGLint* count) {
  return guarded([&] {
    check(count != nullptr && (out == nullptr || room > 0), EGL_BAD_PARAMETER);
    if (out != nullptr) *out = the_device();
    *count = 1;
  });
}

const char* query_device_string(EGLDeviceEXT device, EGLint name) {
  return guarded([&] {
    check(device == the_device(), EGL_BAD_DEVICE_EXT);
    check(name == EGL_EXTENSIONS, EGL_BAD_PARAMETER);
    return "EGL_MESA_device_software";
  });
}

EGLBoolean query_device_attrib(EGLDeviceEXT device, EGLint /*name*/, EGLAttrib* /*value*/) {
  return guarded(
      [&] { throw Error{device == the_device() ? EGL_BAD_ATTRIBUTE : EGL_BAD_DEVICE_EXT}; });
}

EGLBoolean query_display_attrib(EGLDisplay handle, EGLint name, EGLAttrib* value) {
  return on_display(handle, [&](Display&) {
    check(name == EGL_DEVICE_EXT && value != nullptr, EGL_BAD_ATTRIBUTE);
    *value = reinterpret_cast<EGLAttrib>(the_device());
  });
}

}  // namespace

EGLenum (*current_api)() = nullptr;

EGLDisplay the_display() { return &door().display; }
EGLDeviceEXT the_device() { return &door(); }

// libEGL drops a vendor that lacks any function of EGL 1.4, and says nothing.
void* find_function(std::string_view name) {
#define ROW(function, ...) \
  if (name == #function) return reinterpret_cast<void*>(&__VA_ARGS__);
  ROW(eglInitialize, initialize)
  ROW(eglTerminate, terminate)
  ROW(eglQueryString, query_string)
  ROW(eglGetError, get_error)
  ROW(eglGetConfigs, get_configs)
  ROW(eglChooseConfig, choose_config)
  ROW(eglGetConfigAttrib, get_config_attrib)
  ROW(eglCreatePbufferSurface, forwarded<&Display::create_pbuffer, EGLConfig, const EGLint*>)
  ROW(eglDestroySurface, forwarded<&Display::destroy_surface, EGLSurface>)
  ROW(eglQuerySurface, queried<&Display::query_surface>)
  ROW(eglSurfaceAttrib, surface_attrib)
  ROW(eglCreateContext, create_context)
  ROW(eglDestroyContext, forwarded<&Display::destroy_context, EGLContext>)
  ROW(eglQueryContext, queried<&Display::query_context>)
  ROW(eglMakeCurrent, make_current)
  ROW(eglReleaseThread, release_thread)
  ROW(eglSwapBuffers, swap_surface)
  ROW(eglSwapInterval, swap_interval)
  ROW(eglWaitClient, wait_client)
  ROW(eglWaitGL, wait_client)
  ROW(eglWaitNative, wait_native)
  ROW(eglCreateWindowSurface, refused<EGLSurface, EGL_BAD_NATIVE_WINDOW>)
  ROW(eglCreatePixmapSurface, refused<EGLSurface, EGL_BAD_NATIVE_PIXMAP>)
  ROW(eglCreatePbufferFromClientBuffer, refused<EGLSurface, EGL_BAD_PARAMETER>)
  ROW(eglCopyBuffers, refused<EGLBoolean, EGL_BAD_NATIVE_PIXMAP>)
  ROW(eglBindTexImage, refused<EGLBoolean, EGL_BAD_MATCH>)
  ROW(eglReleaseTexImage, refused<EGLBoolean, EGL_BAD_MATCH>)
  ROW(eglQueryDevicesEXT, query_devices)
  ROW(eglQueryDeviceStringEXT, query_device_string)
  ROW(eglQueryDeviceAttribEXT, query_device_attrib)
  ROW(eglQueryDisplayAttribEXT, query_display_attrib)
#undef ROW
  return nullptr;
}

}  // namespace rc::gl::egl
