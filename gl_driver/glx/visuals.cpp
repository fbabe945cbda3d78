#include "gl_driver/glx/visuals.h"

#include <algorithm>

#include "gl_driver/x11/server.h"

namespace rc::gl::glx {

VisualID visual_id_of(Display* display, const Config& config) {
  const std::vector<VisualID> ids = x11::usable_visuals(display, config.screen);
  return ids.empty() ? 0 : ids[config.index % ids.size()];
}

XlibPointer<XVisualInfo> visual_of(Display* display, const Config& config) {
  XVisualInfo wanted{.visualid = visual_id_of(display, config)};
  int count = 0;
  return XlibPointer<XVisualInfo>(XLIB(XGetVisualInfo)(display, VisualIDMask, &wanted, &count));
}

// A visual that no config has for its own is as good as the default one.
const Config* find_config(Display* display, const XVisualInfo* visual) {
  if (visual == nullptr) return nullptr;
  const std::span<const Config> configs = configs_of(visual->screen);
  const std::vector<VisualID> ids = x11::usable_visuals(display, visual->screen);
  const std::size_t index = std::ranges::find(ids, visual->visualid) - ids.begin();
  if (index == ids.size() || configs.empty()) return nullptr;
  return &configs[index < configs.size() ? index : 0];
}

XlibPointer<XVisualInfo> choose_visual(Display* display, int screen, const int* list) {
  Attributes wanted{{GLX_RENDER_TYPE, GLX_COLOR_INDEX_BIT}, {GLX_DOUBLEBUFFER, False}};
  while (list != nullptr && *list != 0) {
    const int name = *list++;
    const bool is_flag =
        name == GLX_USE_GL || name == GLX_RGBA || name == GLX_DOUBLEBUFFER || name == GLX_STEREO;
    wanted[name] = is_flag ? True : *list++;
  }
  if (wanted.contains(GLX_RGBA)) wanted[GLX_RENDER_TYPE] = GLX_RGBA_BIT;
  for (const Config* config : matching_configs(display, screen, wanted)) {
    XlibPointer<XVisualInfo> visual = visual_of(display, *config);
    if (find_config(display, visual.get()) == config) return visual;  // else it is shared
  }
  return nullptr;
}

}  // namespace rc::gl::glx
