// The functions that describe the implementation, its configs and their visuals.
#include <algorithm>
#include <cstdlib>

#include "gl_driver/glx/door.h"
#include "gl_driver/glx/visuals.h"

namespace rc::gl::glx {
namespace {

const char* query_extensions_string(Display* /*display*/, int /*screen*/) {
  return "GLX_ARB_create_context GLX_ARB_create_context_profile GLX_ARB_framebuffer_sRGB "
         "GLX_ARB_get_proc_address GLX_ARB_multisample GLX_EXT_create_context_es2_profile "
         "GLX_EXT_create_context_es_profile GLX_EXT_framebuffer_sRGB GLX_EXT_visual_info "
         "GLX_EXT_visual_rating";
}

const char* get_client_string(Display* display, int name) {
  switch (name) {
    case GLX_VENDOR: return "render-cube";
    case GLX_VERSION: return "1.4";
    case GLX_EXTENSIONS: return query_extensions_string(display, 0);
    default: return nullptr;
  }
}

const char* query_server_string(Display* display, int /*screen*/, int name) {
  return get_client_string(display, name);
}

// Without a list, every config.
GLXFBConfig* choose_configs(Display* display, int screen, const int* list, int* count) {
  *count = 0;
  return guarded(display, [&]() -> GLXFBConfig* {
    const std::vector<const Config*> configs = matching_configs(
        display, screen,
        list != nullptr ? attributes_in(list) : Attributes{{GLX_DRAWABLE_TYPE, 0}});
    if (configs.empty()) return nullptr;
    auto* handles = static_cast<GLXFBConfig*>(std::calloc(configs.size(), sizeof(void*)));
    check(handles != nullptr, BadAlloc);
    std::ranges::transform(configs, handles, [](const Config* config) {
      return reinterpret_cast<GLXFBConfig>(const_cast<Config*>(config));
    });
    *count = static_cast<int>(configs.size());
    return handles;  // the program calls XFree
  });
}

GLXFBConfig* get_configs(Display* display, int screen, int* count) {
  return choose_configs(display, screen, nullptr, count);
}

int store_attribute(Display* display, const Config& config, int name, int* value) {
  const std::optional<int> found = config.attribute(display, name);
  if (!found) return GLX_BAD_ATTRIBUTE;
  *value = *found;
  return Success;
}

int get_config_attribute(Display* display, GLXFBConfig config, int name, int* value) {
  return guarded(display, [&] { return store_attribute(display, config_of(config), name, value); });
}

int get_visual_attribute(Display* display, XVisualInfo* visual, int name, int* value) {
  return guarded(display, [&] {
    const Config* config = find_config(display, visual);
    if (config != nullptr) return store_attribute(display, *config, name, value);
    if (name != GLX_USE_GL) return GLX_BAD_VISUAL;
    *value = False;
    return Success;
  });
}

XVisualInfo* get_visual(Display* display, GLXFBConfig config) {
  return guarded(display, [&] { return visual_of(display, config_of(config)).release(); });
}

XVisualInfo* choose_visual_for_program(Display* display, int screen, const int* list) {
  return guarded(display, [&] { return choose_visual(display, screen, list).release(); });
}

}  // namespace

void* find_config_function(std::string_view name) {
  GLX_ROW(glXGetClientString, get_client_string)
  GLX_ROW(glXQueryExtensionsString, query_extensions_string)
  GLX_ROW(glXQueryServerString, query_server_string)
  GLX_ROW(glXChooseFBConfig, choose_configs)
  GLX_ROW(glXGetFBConfigs, get_configs)
  GLX_ROW(glXGetFBConfigAttrib, get_config_attribute)
  GLX_ROW(glXGetVisualFromFBConfig, get_visual)
  GLX_ROW(glXChooseVisual, choose_visual_for_program)
  GLX_ROW(glXGetConfig, get_visual_attribute)
  return nullptr;
}

}  // namespace rc::gl::glx
