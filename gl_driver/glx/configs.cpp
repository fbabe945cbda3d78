#include "gl_driver/glx/configs.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/limits.h"
#include "gl_driver/glx/visuals.h"

namespace rc::gl::glx {
namespace {

constexpr int most_screens = 16;  // an X server's limit
constexpr int configs_per_screen = 24;

// The fullest come first, since the first has the screen's default visual.
constexpr auto all_configs = [] {
  std::array<Config, std::size_t{most_screens} * configs_per_screen> list{};
  int count = 0;
  for (int screen = 0; screen < most_screens; ++screen) {
    for (const int samples : {1, 4}) {
      for (const int planes : {2, 1, 0}) {
        for (const bool alpha : {true, false}) {
          for (const Buffering buffering : {Buffering::front_and_back, Buffering::front_only}) {
            const SurfaceFormat format{alpha, planes > 0, planes > 1, true, samples, buffering};
            list[count] = {screen, count % configs_per_screen, format};
            ++count;
          }
        }
      }
    }
  }
  return list;
}();

// Table 3.4.
ConfigTable table_of(Display* display, const Config& config) {
  const VisualID visual = visual_id_of(display, config);
  const SurfaceFormat& format = config.format;
  const bool has_visual = visual != 0;
  constexpr const char* lacking_visuals =
      "windows need a screen of depth 24, as from xvfb-run -s '-screen 0 1280x1024x24'";
  return {
      CONFIG_ROW(GLX_FBCONFIG_ID, exact, config.id()),
      CONFIG_ROW(GLX_BUFFER_SIZE, at_least, format.alpha ? 32 : 24),
      CONFIG_ROW(GLX_LEVEL, exact, 0),
      CONFIG_ROW(GLX_DOUBLEBUFFER, exact, format.buffering == Buffering::front_and_back ? 1 : 0),
      CONFIG_ROW(GLX_STEREO, exact, 0),
      CONFIG_ROW(GLX_AUX_BUFFERS, at_least, 0),
      CONFIG_ROW(GLX_RED_SIZE, at_least, 8),
      CONFIG_ROW(GLX_GREEN_SIZE, at_least, 8),
      CONFIG_ROW(GLX_BLUE_SIZE, at_least, 8),
      CONFIG_ROW(GLX_ALPHA_SIZE, at_least, format.alpha ? 8 : 0),
      CONFIG_ROW(GLX_DEPTH_SIZE, at_least, format.depth ? 24 : 0),
      CONFIG_ROW(GLX_STENCIL_SIZE, at_least, format.stencil ? 8 : 0),
      CONFIG_ROW(GLX_ACCUM_RED_SIZE, at_least, 16),
      CONFIG_ROW(GLX_ACCUM_GREEN_SIZE, at_least, 16),
      CONFIG_ROW(GLX_ACCUM_BLUE_SIZE, at_least, 16),
      CONFIG_ROW(GLX_ACCUM_ALPHA_SIZE, at_least, 16),
      CONFIG_ROW(GLX_SAMPLE_BUFFERS, at_least, format.samples > 1 ? 1 : 0),
      CONFIG_ROW(GLX_SAMPLES, at_least, format.samples > 1 ? format.samples : 0),
      CONFIG_ROW(GLX_RENDER_TYPE, mask, GLX_RGBA_BIT,
                 "this driver has no colour indices or float windows"),
      CONFIG_ROW(GLX_DRAWABLE_TYPE, mask,
                 GLX_PBUFFER_BIT | (has_visual ? GLX_WINDOW_BIT | GLX_PIXMAP_BIT : 0),
                 lacking_visuals),
      CONFIG_ROW(GLX_X_RENDERABLE, exact, has_visual ? 1 : 0, lacking_visuals),
      CONFIG_ROW(GLX_X_VISUAL_TYPE, exact, has_visual ? GLX_TRUE_COLOR : GLX_NONE),
      CONFIG_ROW(GLX_CONFIG_CAVEAT, exact, GLX_NONE),
      CONFIG_ROW(GLX_TRANSPARENT_TYPE, exact, GLX_NONE),
      CONFIG_ROW(GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, at_least, 1),
      CONFIG_ROW(GLX_TRANSPARENT_INDEX_VALUE, ignored, 0),
      CONFIG_ROW(GLX_TRANSPARENT_RED_VALUE, ignored, 0),
      CONFIG_ROW(GLX_TRANSPARENT_GREEN_VALUE, ignored, 0),
      CONFIG_ROW(GLX_TRANSPARENT_BLUE_VALUE, ignored, 0),
      CONFIG_ROW(GLX_TRANSPARENT_ALPHA_VALUE, ignored, 0),
      CONFIG_ROW(GLX_MAX_PBUFFER_WIDTH, ignored, limits::image_side),
      CONFIG_ROW(GLX_MAX_PBUFFER_HEIGHT, ignored, limits::image_side),
      CONFIG_ROW(GLX_MAX_PBUFFER_PIXELS, ignored, limits::image_side * limits::image_side),
      CONFIG_ROW(GLX_VISUAL_ID, ignored, static_cast<int>(visual)),
      CONFIG_ROW(GLX_SCREEN, ignored, config.screen),
      CONFIG_ROW(GLX_USE_GL, ignored, 1),
      CONFIG_ROW(GLX_RGBA, ignored, 1),
  };
}

// The sorting rules, for the attributes in which our configs differ: each prefers less.
auto rank_of(const Config* config) {
  const SurfaceFormat& format = config->format;
  return std::tuple(format.alpha, format.buffering, format.samples, format.depth, format.stencil);
}

}  // namespace

const Config& Config::single_buffered() const {
  return format.buffering == Buffering::front_only ? *this : configs_of(screen)[index + 1];
}

std::optional<int> Config::attribute(Display* display, int name) const {
  const ConfigTable table = table_of(display, *this);
  const ConfigAttribute* row = find_attribute(table, name);
  return row != nullptr ? std::optional(row->value) : std::nullopt;
}

std::span<const Config> configs_of(int screen) {
  if (screen < 0 || screen >= most_screens) return {};
  return std::span(all_configs)
      .subspan(std::ptrdiff_t{screen} * configs_per_screen, configs_per_screen);
}

const Config* find_config(GLXFBConfig handle) {
  const auto address = [](const Config& config) -> const void* { return &config; };
  const auto* found = std::ranges::find(all_configs, static_cast<const void*>(handle), address);
  return found != all_configs.end() ? found : nullptr;
}

std::vector<const Config*> matching_configs(Display* display, int screen, Attributes wanted) {
  wanted.emplace(GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT);
  if (const int id = wanted.emplace(GLX_FBCONFIG_ID, dont_care).first->second; id != dont_care) {
    wanted = {{GLX_FBCONFIG_ID, id}};
  }
  const std::span<const Config> configs = configs_of(screen);
  std::vector<ConfigTable> tables;
  for (const Config& config : configs) tables.push_back(table_of(display, config));
  std::vector<const Config*> matches;
  for (const std::size_t i : matching_tables(tables, wanted)) matches.push_back(&configs[i]);
  std::ranges::sort(matches, {}, rank_of);
  return matches;
}

}  // namespace rc::gl::glx
