// The functions of the device, of displays and of their configs.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "gl_driver/capture/capture.h"
#include "gl_driver/egl/door.h"

namespace rc::gl::egl {
namespace {

std::string platform_name(EGLenum platform) {
  switch (platform) {
    case EGL_PLATFORM_ANDROID_KHR: return "Android";
    case EGL_PLATFORM_GBM_KHR: return "GBM";
    case EGL_PLATFORM_WAYLAND_KHR: return "Wayland";
    case EGL_PLATFORM_XCB_EXT: return "XCB";
    default: return fmt::format("{:#x}", platform);
  }
}

Platform platform_of(EGLenum name, void* native, const Attributes& wanted) {
  Platform platform{name, native};
  switch (name) {
    case EGL_NONE:
    case EGL_PLATFORM_SURFACELESS_MESA: check(native == nullptr, EGL_BAD_PARAMETER); break;
    case EGL_PLATFORM_DEVICE_EXT: check(native == the_device(), EGL_BAD_PARAMETER); break;
    case EGL_PLATFORM_X11_EXT:
      if (wanted.contains(EGL_PLATFORM_X11_SCREEN_EXT)) {
        platform.screen = wanted.at(EGL_PLATFORM_X11_SCREEN_EXT);
      }
      break;
    default:
      announce_refusal(fmt::format(
          "EGL's {} platform was asked for, and this driver has X11, device and surfaceless",
          platform_name(name)));
      throw Error{EGL_BAD_PARAMETER};
  }
  return platform;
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
      case EGL_CLIENT_APIS: return "OpenGL OpenGL_ES";
      case EGL_EXTENSIONS:
        return "EGL_KHR_create_context EGL_KHR_get_all_proc_addresses EGL_KHR_gl_colorspace "
               "EGL_KHR_no_config_context EGL_KHR_surfaceless_context";
      default: throw Error{EGL_BAD_PARAMETER};
    }
  });
}

EGLBoolean choose_config(EGLDisplay handle, const EGLint* attributes, EGLConfig* out, EGLint room,
                         EGLint* count) {
  return on_display(handle, [&](Display& display) {
    check(count != nullptr, EGL_BAD_PARAMETER);
    const std::vector<const Config*> configs =
        matching_configs(attributes, display.visual_finder());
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
  return on_display(handle, [&](Display& display) {
    check(value != nullptr, EGL_BAD_PARAMETER);
    *value = config_of(config).attribute(name, display.visual_finder());
  });
}

EGLint get_error() { return std::exchange(last_error(), EGL_SUCCESS); }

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

EGLDisplay get_platform_display(EGLenum platform, void* native, const EGLAttrib* attributes) {
  return guarded([&]() -> EGLDisplay {
    const Platform wanted = platform_of(platform, native, attributes_in(attributes, EGL_NONE));
    const std::scoped_lock lock(door().mutex);
    std::list<Display>& displays = door().displays;
    const auto found = std::ranges::find(displays, wanted, &Display::platform);
    return found != displays.end() ? &*found : &displays.emplace_back(wanted);
  });
}

void* find_display_function(std::string_view name) {
  EGL_ROW(eglInitialize, initialize)
  EGL_ROW(eglTerminate, terminate)
  EGL_ROW(eglQueryString, query_string)
  EGL_ROW(eglGetError, get_error)
  EGL_ROW(eglGetConfigs, get_configs)
  EGL_ROW(eglChooseConfig, choose_config)
  EGL_ROW(eglGetConfigAttrib, get_config_attrib)
  EGL_ROW(eglQueryDevicesEXT, query_devices)
  EGL_ROW(eglQueryDeviceStringEXT, query_device_string)
  EGL_ROW(eglQueryDeviceAttribEXT, query_device_attrib)
  EGL_ROW(eglQueryDisplayAttribEXT, query_display_attrib)
  return nullptr;
}

}  // namespace rc::gl::egl
