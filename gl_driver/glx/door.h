// What every GLX function does around its work.
#pragma once

#include <mutex>
#include <string_view>

#include "gl_driver/api/float_mode.h"
#include "gl_driver/glx/errors.h"
#include "gl_driver/glx/objects.h"
#include "gl_driver/glx/visuals.h"

namespace rc::gl::glx {

struct Door {
  std::recursive_mutex mutex;  // an X error handler may call GLX
  Objects objects;
};

inline Door& door() {
  static auto& instance = *new Door;  // hosts call GLX from their exit handlers
  return instance;
}

// Returns what `function` does, or 0 after an error.
template <class Function>
auto guarded(Display* display, const Function& function) noexcept -> decltype(function()) {
  try {
    const StandardFloatMode mode;
    return function();
  } catch (...) {
    report_exception(display);
    return decltype(function())();
  }
}

template <class Function>
auto with_objects(Display* display, const Function& function) noexcept {
  return guarded(display, [&] {
    const std::scoped_lock lock(door().mutex);
    return function(door().objects);
  });
}

inline const Config& config_of(GLXFBConfig handle) {
  const Config* config = find_config(handle);
  check(config != nullptr, GlxError::bad_config);
  return *config;
}

inline const Config& config_of(Display* display, const XVisualInfo* visual) {
  const Config* config = find_config(display, visual);
  check(config != nullptr, BadValue);
  return *config;
}

// Each is null for another name. libGLX drops a vendor that lacks any function of GLX 1.4.
void* find_config_function(std::string_view name);
void* find_context_function(std::string_view name);
void* find_drawable_function(std::string_view name);

#define GLX_ROW(function, implementation) \
  if (name == #function) return reinterpret_cast<void*>(&(implementation));

}  // namespace rc::gl::glx
