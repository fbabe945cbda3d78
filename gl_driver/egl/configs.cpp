#include "gl_driver/egl/configs.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "gl_driver/api/attribute_lists.h"

namespace rc::gl::egl {
namespace {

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
ConfigAttribute row_of(const Config& config, EGLint name) {
  const SurfaceFormat& format = config.format;
  const ConfigAttribute rows[] = {
      {EGL_BUFFER_SIZE, Match::at_least, format.alpha ? 32 : 24},
      {EGL_RED_SIZE, Match::at_least, 8},
      {EGL_GREEN_SIZE, Match::at_least, 8},
      {EGL_BLUE_SIZE, Match::at_least, 8},
      {EGL_ALPHA_SIZE, Match::at_least, format.alpha ? 8 : 0},
      {EGL_LUMINANCE_SIZE, Match::at_least, 0},
      {EGL_ALPHA_MASK_SIZE, Match::at_least, 0},
      {EGL_DEPTH_SIZE, Match::at_least, format.depth ? 24 : 0},
      {EGL_STENCIL_SIZE, Match::at_least, format.stencil ? 8 : 0},
      {EGL_SAMPLE_BUFFERS, Match::at_least, format.samples > 1 ? 1 : 0},
      {EGL_SAMPLES, Match::at_least, format.samples > 1 ? format.samples : 0},
      {EGL_BIND_TO_TEXTURE_RGB, Match::exact, EGL_FALSE},
      {EGL_BIND_TO_TEXTURE_RGBA, Match::exact, EGL_FALSE},
      {EGL_COLOR_BUFFER_TYPE, Match::exact, EGL_RGB_BUFFER},
      {EGL_CONFIG_CAVEAT, Match::exact, EGL_NONE},
      {EGL_CONFIG_ID, Match::exact, config.id},
      {EGL_LEVEL, Match::exact, 0},
      {EGL_MIN_SWAP_INTERVAL, Match::exact, 0},
      {EGL_MAX_SWAP_INTERVAL, Match::exact, 0},
      {EGL_NATIVE_RENDERABLE, Match::exact, EGL_FALSE},
      {EGL_TRANSPARENT_TYPE, Match::exact, EGL_NONE},
      {EGL_CONFORMANT, Match::mask, 0},
      {EGL_RENDERABLE_TYPE, Match::mask, EGL_OPENGL_BIT},
      {EGL_SURFACE_TYPE, Match::mask, EGL_PBUFFER_BIT},
      {EGL_MAX_PBUFFER_WIDTH, Match::ignored, limits::image_side},
      {EGL_MAX_PBUFFER_HEIGHT, Match::ignored, limits::image_side},
      {EGL_MAX_PBUFFER_PIXELS, Match::ignored, limits::image_side * limits::image_side},
      {EGL_NATIVE_VISUAL_ID, Match::ignored, 0},
      {EGL_NATIVE_VISUAL_TYPE, Match::ignored, EGL_NONE},
      {EGL_TRANSPARENT_RED_VALUE, Match::ignored, 0},
      {EGL_TRANSPARENT_GREEN_VALUE, Match::ignored, 0},
      {EGL_TRANSPARENT_BLUE_VALUE, Match::ignored, 0},
  };
  const auto* row = std::ranges::find(rows, name, &ConfigAttribute::name);
  check(row != std::end(rows), EGL_BAD_ATTRIBUTE);
  return *row;
}

}  // namespace

EGLint Config::attribute(EGLint name) const { return row_of(*this, name).value; }

const Config& config_of(EGLConfig handle) {
  const auto* found =
      std::ranges::find(config_table, handle, [](const Config& c) -> const void* { return &c; });
  check(found != config_table.end(), EGL_BAD_CONFIG);
  return *found;
}

// EGL's default is to ask for OpenGL ES. Programs that leave it so work elsewhere with OpenGL.
std::vector<const Config*> matching_configs(const EGLint* attributes) {
  Attributes wanted = attributes_in(attributes, EGL_NONE);
  wanted.emplace(EGL_SURFACE_TYPE, EGL_WINDOW_BIT);
  if (const auto id = wanted.find(EGL_CONFIG_ID);
      id != wanted.end() && id->second != EGL_DONT_CARE) {
    wanted = {*id};
  }
  std::vector<const Config*> matches;
  for (const Config& config : config_table) {
    // Not all_of: an unknown name is an error even after one that is not met.
    const auto count = std::ranges::count_if(wanted, [&](const auto& pair) {
      return row_of(config, pair.first).satisfies(pair.second);
    });
    if (count == std::ssize(wanted)) matches.push_back(&config);
  }
  return matches;
}

}  // namespace rc::gl::egl
