// GLX's framebuffer configurations (GLX 1.4, section 3.3.3). Each screen has the same ones.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gl_driver/api/requests.h"
#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/glx/glx.h"

namespace rc::gl::glx {

struct Config {
  int screen;
  int index;
  SurfaceFormat format;

  int id() const { return index + 1; }

  // The same but for having one buffer, as a pixmap must.
  const Config& single_buffered() const;

  // Nothing for a name that GLX doesn't define.
  std::optional<int> attribute(Display* display, int name) const;
};

// These last as long as the process, and their addresses are the program's handles.
std::span<const Config> configs_of(int screen);
const Config* find_config(GLXFBConfig handle);

// The best first. What `wanted` leaves out has the default of glXChooseFBConfig.
std::vector<const Config*> matching_configs(Display* display, int screen, Attributes wanted);

}  // namespace rc::gl::glx
