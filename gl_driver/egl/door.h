// What every EGL function does around its work.
#pragma once

#include <algorithm>
#include <list>
#include <mutex>
#include <string_view>
#include <type_traits>

#include "gl_driver/api/float_mode.h"
#include "gl_driver/egl/display.h"

namespace rc::gl::egl {

struct Door {
  std::recursive_mutex mutex;  // an X error handler may call EGL
  std::list<Display> displays;
  Bindings bindings;
  EGLenum (*current_api)() = nullptr;  // libEGL's function that tells what eglBindAPI was given
};

inline Door& door() {
  static auto& instance = *new Door;  // hosts call EGL from their exit handlers
  return instance;
}

inline EGLDeviceEXT the_device() { return &door(); }

// Returns what `function` does, or EGL_TRUE if that is nothing; after an error, 0.
template <class Function>
auto guarded(const Function& function) noexcept {
  constexpr bool is_void = std::is_void_v<decltype(function())>;
  using Result = std::conditional_t<is_void, EGLBoolean, decltype(function())>;
  try {
    const StandardFloatMode mode;
    last_error() = EGL_SUCCESS;
    if constexpr (is_void) {
      return function(), Result(EGL_TRUE);
    } else {
      return function();
    }
  } catch (...) {
    last_error() = code_of_exception();
    return Result();
  }
}

template <class Function>
auto on_any_display(EGLDisplay handle, const Function& function) {
  return guarded([&] {
    const std::scoped_lock lock(door().mutex);
    const auto display =
        std::ranges::find(door().displays, handle, [](Display& d) -> void* { return &d; });
    check(display != door().displays.end(), EGL_BAD_DISPLAY);
    return function(*display);
  });
}

template <class Function>
auto on_display(EGLDisplay handle, const Function& function) {
  return on_any_display(handle, [&](Display& display) {
    check(display.is_initialized(), EGL_NOT_INITIALIZED);
    return function(display);
  });
}

// Each is null for another name. libEGL drops a vendor that lacks any function of EGL 1.4.
void* find_display_function(std::string_view name);
void* find_object_function(std::string_view name);

#define EGL_ROW(function, ...) \
  if (name == #function) return reinterpret_cast<void*>(&__VA_ARGS__);

// The vendor's part of eglGetDisplay and eglGetPlatformDisplay.
EGLDisplay get_platform_display(EGLenum platform, void* native, const EGLAttrib* attributes);

}  // namespace rc::gl::egl
