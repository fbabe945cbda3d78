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
std::optional<ConfigAttribute> row_of(const Config& config, VisualID visual, int name) {
  const SurfaceFormat& format = config.format;
  const bool has_visual = visual != 0;
  const ConfigAttribute rows[] = {
      {GLX_FBCONFIG_ID, Match::exact, config.id()},
      {GLX_BUFFER_SIZE, Match::at_least, format.alpha ? 32 : 24},
      {GLX_LEVEL, Match::exact, 0},
      {GLX_DOUBLEBUFFER, Match::exact, format.buffering == Buffering::front_and_back ? 1 : 0},
      {GLX_STEREO, Match::exact, 0},
      {GLX_AUX_BUFFERS, Match::at_least, 0},
      {GLX_RED_SIZE, Match::at_least, 8},
      {GLX_GREEN_SIZE, Match::at_least, 8},
      {GLX_BLUE_SIZE, Match::at_least, 8},
      {GLX_ALPHA_SIZE, Match::at_least, format.alpha ? 8 : 0},
      {GLX_DEPTH_SIZE, Match::at_least, format.depth ? 24 : 0},
      {GLX_STENCIL_SIZE, Match::at_least, format.stencil ? 8 : 0},
      {GLX_ACCUM_RED_SIZE, Match::at_least, 16},
      {GLX_ACCUM_GREEN_SIZE, Match::at_least, 16},
      {GLX_ACCUM_BLUE_SIZE, Match::at_least, 16},
      {GLX_ACCUM_ALPHA_SIZE, Match::at_least, 16},
      {GLX_SAMPLE_BUFFERS, Match::at_least, format.samples > 1 ? 1 : 0},
      {GLX_SAMPLES, Match::at_least, format.samples > 1 ? format.samples : 0},
      {GLX_RENDER_TYPE, Match::mask, GLX_RGBA_BIT},
      {GLX_DRAWABLE_TYPE, Match::mask,
       GLX_PBUFFER_BIT | (has_visual ? GLX_WINDOW_BIT | GLX_PIXMAP_BIT : 0)},
      {GLX_X_RENDERABLE, Match::exact, has_visual ? 1 : 0},
      {GLX_X_VISUAL_TYPE, Match::exact, has_visual ? GLX_TRUE_COLOR : GLX_NONE},
      {GLX_CONFIG_CAVEAT, Match::exact, GLX_NONE},
      {GLX_TRANSPARENT_TYPE, Match::exact, GLX_NONE},
      {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, Match::exact, 0},
      {GLX_TRANSPARENT_INDEX_VALUE, Match::ignored, 0},
      {GLX_TRANSPARENT_RED_VALUE, Match::ignored, 0},
      {GLX_TRANSPARENT_GREEN_VALUE, Match::ignored, 0},
      {GLX_TRANSPARENT_BLUE_VALUE, Match::ignored, 0},
      {GLX_TRANSPARENT_ALPHA_VALUE, Match::ignored, 0},
      {GLX_MAX_PBUFFER_WIDTH, Match::ignored, limits::image_side},
      {GLX_MAX_PBUFFER_HEIGHT, Match::ignored, limits::image_side},
      {GLX_MAX_PBUFFER_PIXELS, Match::ignored, limits::image_side * limits::image_side},
      {GLX_VISUAL_ID, Match::ignored, static_cast<int>(visual)},
      {GLX_SCREEN, Match::ignored, config.screen},
      {GLX_USE_GL, Match::ignored, 1},
      {GLX_RGBA, Match::ignored, 1},
  };
  const auto* row = std::ranges::find(rows, name, &ConfigAttribute::name);
  return row != std::end(rows) ? std::optional(*row) : std::nullopt;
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
  const auto row = row_of(*this, visual_id_of(display, *this), name);
  return row ? std::optional(row->value) : std::nullopt;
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
  std::vector<const Config*> matches;
  for (const Config& config : configs_of(screen)) {
    const VisualID visual = visual_id_of(display, config);
    const auto is_met = [&](const auto& pair) {
      const auto row = row_of(config, visual, pair.first);
      return row ? row->satisfies(pair.second) : pair.second == 0 || pair.second == dont_care;
    };
    if (std::ranges::all_of(wanted, is_met)) matches.push_back(&config);
  }
  std::ranges::sort(matches, {}, rank_of);
  return matches;
}

}  // namespace rc::gl::glx
