#include "gl_backend/api.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "base/errors.h"

namespace rc::gl {
namespace {

struct FeatureSource {
  Feature feature;
  const char* description;
  std::pair<int, int> version;  // since which it is in the core
  const char* extension;        // that offers it before
};

constexpr std::pair never_in_core{99, 0};

constexpr std::array<FeatureSource, 12> feature_sources{{
    {Feature::anisotropy, "anisotropic filtering", {4, 6}, "GL_EXT_texture_filter_anisotropic"},
    {Feature::clip_control, "clip control", {4, 5}, "GL_ARB_clip_control"},
    {Feature::flipped_framebuffers, "flipped framebuffers", never_in_core,
     "GL_MESA_framebuffer_flip_y"},
    {Feature::float_buffers, "floating-point buffers", {3, 0}, nullptr},
    {Feature::fog_distance, "signed fog distances", never_in_core, "GL_NV_fog_distance"},
    {Feature::framebuffers, "framebuffer objects", {3, 0}, "GL_ARB_framebuffer_object"},
    {Feature::glsl, "GLSL 1.20", {2, 1}, nullptr},
    {Feature::opengl_2, "OpenGL 2.0", {2, 0}, nullptr},
    {Feature::point_sprites, "point sprites", {2, 0}, "GL_ARB_point_sprite"},
    {Feature::rectangles, "rectangle textures", {3, 1}, "GL_ARB_texture_rectangle"},
    {Feature::sample_mask, "a sample mask", {3, 2}, "GL_ARB_texture_multisample"},
    {Feature::seamless_cube_maps, "seamless cube maps", never_in_core,
     "GL_ARB_seamless_cubemap_per_texture"},
}};

}  // namespace

void Api::load(Function (*address_of)(const char*)) {
#define RC_GL_LOAD(name) name = reinterpret_cast<decltype(name)>(address_of("gl" #name));
  RC_GL_FUNCTIONS(RC_GL_LOAD)
#undef RC_GL_LOAD
}

GLint Api::integer(GLenum name) const {
  std::array<GLint, 2> values{};  // GL_MAX_VIEWPORT_DIMS has two
  GetIntegerv(name, values.data());
  return values[0];
}

std::string_view Api::string(GLenum name) const {
  const GLubyte* text = GetString(name);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool Api::has_version(int major, int minor) const {
  std::pair version{0, 0};
  std::sscanf(string(GL_VERSION).data(), "%d.%d", &version.first, &version.second);
  return version >= std::pair{major, minor};
}

bool Api::has_extension(std::string_view name) const {
  return fmt::format(" {} ", string(GL_EXTENSIONS)).find(fmt::format(" {} ", name)) !=
         std::string::npos;
}

void Api::find_features() {
  for (const auto& [feature, description, version, extension] : feature_sources) {
    features_[static_cast<std::size_t>(feature)] =
        has_version(version.first, version.second) ||
        (extension != nullptr && has_extension(extension));
  }
}

void Api::require(Feature feature) const {
  if (has(feature)) return;
  throw BackendError(fmt::format(
      "needs {}, which this OpenGL driver lacks; use --backend raster",
      std::ranges::find(feature_sources, feature, &FeatureSource::feature)->description));
}

void Api::check(std::string_view activity) const {
  const GLenum error = GetError();
  if (error == GL_NO_ERROR) return;
  if (error == GL_OUT_OF_MEMORY) {
    throw BackendError(fmt::format("OpenGL ran out of memory while {}", activity));
  }
  throw BackendError(fmt::format("OpenGL reported error {:#06x} while {}", error, activity));
}

}  // namespace rc::gl
