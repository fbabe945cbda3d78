#include "gl_driver/egl/configs.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/api/requests.h"

namespace rc::gl::egl {
namespace {

constexpr EGLint native_surfaces = EGL_WINDOW_BIT | EGL_PIXMAP_BIT;
constexpr EGLint true_color = 4;  // the class of an X visual

// In the order that eglChooseConfig wants.
constexpr auto config_table = [] {
  std::array<Config, 12> list{};
  EGLint count = 0;
  for (const bool alpha : {false, true}) {
    for (const int samples : {1, 4}) {
      for (const int planes : {0, 1, 2}) {
        list[count] = {count + 1,
                       {alpha, planes > 0, planes > 1, true, samples, Buffering::shared}};
        ++count;
      }
    }
  }
  return list;
}();

// Table 3.4.
ConfigTable table_of(const Config& config, EGLint visual) {
  const SurfaceFormat& format = config.format;
  constexpr EGLint client_apis = EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT;
  constexpr const char* lacking_apis = "this driver has no OpenGL ES 1 or OpenVG";
  return {
      CONFIG_ROW(EGL_BUFFER_SIZE, at_least, format.alpha ? 32 : 24),
      CONFIG_ROW(EGL_RED_SIZE, at_least, 8),
      CONFIG_ROW(EGL_GREEN_SIZE, at_least, 8),
      CONFIG_ROW(EGL_BLUE_SIZE, at_least, 8),
      CONFIG_ROW(EGL_ALPHA_SIZE, at_least, format.alpha ? 8 : 0),
      CONFIG_ROW(EGL_LUMINANCE_SIZE, at_least, 0),
      CONFIG_ROW(EGL_ALPHA_MASK_SIZE, at_least, 0),
      CONFIG_ROW(EGL_DEPTH_SIZE, at_least, format.depth ? 24 : 0),
      CONFIG_ROW(EGL_STENCIL_SIZE, at_least, format.stencil ? 8 : 0),
      CONFIG_ROW(EGL_SAMPLE_BUFFERS, at_least, format.samples > 1 ? 1 : 0),
      CONFIG_ROW(EGL_SAMPLES, at_least, format.samples > 1 ? format.samples : 0),
      CONFIG_ROW(EGL_BIND_TO_TEXTURE_RGB, exact, EGL_FALSE),
      CONFIG_ROW(EGL_BIND_TO_TEXTURE_RGBA, exact, EGL_FALSE),
      CONFIG_ROW(EGL_COLOR_BUFFER_TYPE, exact, EGL_RGB_BUFFER),
      CONFIG_ROW(EGL_CONFIG_CAVEAT, exact, EGL_NONE),
      CONFIG_ROW(EGL_CONFIG_ID, exact, config.id),
      CONFIG_ROW(EGL_LEVEL, exact, 0),
      CONFIG_ROW(EGL_MIN_SWAP_INTERVAL, exact, 0),
      CONFIG_ROW(EGL_MAX_SWAP_INTERVAL, exact, 0),
      CONFIG_ROW(EGL_NATIVE_RENDERABLE, exact, EGL_FALSE),
      CONFIG_ROW(EGL_TRANSPARENT_TYPE, exact, EGL_NONE),
      CONFIG_ROW(EGL_CONFORMANT, mask, client_apis, lacking_apis),
      CONFIG_ROW(EGL_RENDERABLE_TYPE, mask, client_apis, lacking_apis),
      CONFIG_ROW(
          EGL_SURFACE_TYPE, mask,
          EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT | (visual != 0 ? native_surfaces : 0),
          "windows need the X11 platform, and a screen of depth 24, as xvfb-run starts"),
      CONFIG_ROW(EGL_MAX_PBUFFER_WIDTH, ignored, limits::image_side),
      CONFIG_ROW(EGL_MAX_PBUFFER_HEIGHT, ignored, limits::image_side),
      CONFIG_ROW(EGL_MAX_PBUFFER_PIXELS, ignored, limits::image_side * limits::image_side),
      CONFIG_ROW(EGL_NATIVE_VISUAL_ID, ignored, visual),
      CONFIG_ROW(EGL_NATIVE_VISUAL_TYPE, ignored, visual != 0 ? true_color : EGL_NONE),
      CONFIG_ROW(EGL_TRANSPARENT_RED_VALUE, ignored, 0),
      CONFIG_ROW(EGL_TRANSPARENT_GREEN_VALUE, ignored, 0),
      CONFIG_ROW(EGL_TRANSPARENT_BLUE_VALUE, ignored, 0),
  };
}

// Section 3.4.1.
Attributes config_request(const EGLint* attributes) {
  Attributes wanted = attributes_in(attributes, EGL_NONE);
  int& surfaces = wanted.emplace(EGL_SURFACE_TYPE, EGL_WINDOW_BIT).first->second;
  const auto pixmap = wanted.extract(EGL_MATCH_NATIVE_PIXMAP);
  if (pixmap && pixmap.mapped() != EGL_NONE && pixmap.mapped() > 0) {
    surfaces = std::max(surfaces, 0) | EGL_PIXMAP_BIT;
  }
  // Programs that ask for ES 1's configs, by default or as xscreensaver does, use other contexts.
  int& client_apis = wanted[EGL_RENDERABLE_TYPE];
  if (client_apis != dont_care) client_apis &= ~EGL_OPENGL_ES_BIT;
  wanted.erase(EGL_VG_COLORSPACE);
  wanted.erase(EGL_VG_ALPHA_FORMAT);
  const ConfigTable known = table_of(config_table[0], 0);
  for (const auto& pair : wanted) {
    check(find_attribute(known, pair.first) != nullptr, EGL_BAD_ATTRIBUTE);
  }
  const int id = wanted.emplace(EGL_CONFIG_ID, dont_care).first->second;
  if (id == dont_care) return wanted;
  return {{EGL_CONFIG_ID, id}, {EGL_SURFACE_TYPE, dont_care}};
}

}  // namespace

EGLint Config::attribute(EGLint name, const FindVisual& find_visual) const {
  const bool is_of_windows =
      is_one_of(name, {EGL_SURFACE_TYPE, EGL_NATIVE_VISUAL_ID, EGL_NATIVE_VISUAL_TYPE});
  const ConfigTable table = table_of(*this, is_of_windows ? find_visual() : 0);
  const ConfigAttribute* row = find_attribute(table, name);
  check(row != nullptr, EGL_BAD_ATTRIBUTE);
  return row->value;
}

const Config& config_of(EGLConfig handle) {
  const auto* found =
      std::ranges::find(config_table, handle, [](const Config& c) -> const void* { return &c; });
  check(found != config_table.end(), EGL_BAD_CONFIG);
  return *found;
}

std::vector<const Config*> matching_configs(const EGLint* attributes,
                                            const FindVisual& find_visual) {
  const Attributes wanted = config_request(attributes);
  const int surfaces = wanted.at(EGL_SURFACE_TYPE);
  const bool is_native = surfaces != dont_care && (surfaces & native_surfaces) != 0;
  const EGLint visual = is_native ? find_visual() : 0;
  std::vector<ConfigTable> tables(config_table.size());
  std::ranges::transform(config_table, tables.begin(),
                         [&](const Config& config) { return table_of(config, visual); });
  std::vector<const Config*> matches;
  for (const std::size_t i : matching_tables(tables, wanted)) matches.push_back(&config_table[i]);
  return matches;
}

}  // namespace rc::gl::egl
