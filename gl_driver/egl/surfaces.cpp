#include "gl_driver/egl/surfaces.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "gl_driver/api/enums.h"

namespace rc::gl::egl {
namespace {

// Table 3.5, with what the program asked for. It may choose `own`, and what every surface has.
Attributes surface_attributes(const Config& config, const Attributes& wanted, Attributes own) {
  own.insert({{EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_LINEAR},
              {EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_sRGB},
              {EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_NONPRE}});
  for (const auto& [name, value] : wanted) {
    check(own.contains(name), EGL_BAD_ATTRIBUTE);
    own[name] = value;
  }
  own.insert({{EGL_CONFIG_ID, config.id},
              {EGL_RENDER_BUFFER, EGL_BACK_BUFFER},
              {EGL_SWAP_BEHAVIOR, EGL_BUFFER_PRESERVED},
              {EGL_MULTISAMPLE_RESOLVE, EGL_MULTISAMPLE_RESOLVE_DEFAULT},
              {EGL_TEXTURE_FORMAT, EGL_NO_TEXTURE},
              {EGL_TEXTURE_TARGET, EGL_NO_TEXTURE},
              {EGL_LARGEST_PBUFFER, EGL_FALSE},
              {EGL_MIPMAP_TEXTURE, EGL_FALSE},
              {EGL_MIPMAP_LEVEL, 0},
              {EGL_HORIZONTAL_RESOLUTION, EGL_UNKNOWN},
              {EGL_VERTICAL_RESOLUTION, EGL_UNKNOWN},
              {EGL_PIXEL_ASPECT_RATIO, EGL_UNKNOWN}});
  check(is_one_of(own[EGL_GL_COLORSPACE], {EGL_GL_COLORSPACE_LINEAR, EGL_GL_COLORSPACE_SRGB}) &&
            is_one_of(own[EGL_RENDER_BUFFER], {EGL_BACK_BUFFER, EGL_SINGLE_BUFFER}) &&
            own[EGL_TEXTURE_FORMAT] == EGL_NO_TEXTURE && own[EGL_TEXTURE_TARGET] == EGL_NO_TEXTURE,
        EGL_BAD_ATTRIBUTE);
  return own;
}

SurfaceFormat surface_format_of(const Config& config, const Attributes& attributes) {
  SurfaceFormat format = config.format;
  format.srgb = attributes.at(EGL_GL_COLORSPACE) == EGL_GL_COLORSPACE_SRGB;
  return format;
}

}  // namespace

EGLint Drawable::attribute(EGLint name) const {
  if (!is_pbuffer() && (name == EGL_WIDTH || name == EGL_HEIGHT)) {
    const auto geometry = x11::geometry_of(connection, shown_in);
    return (geometry ? geometry->size : size())[name == EGL_WIDTH ? 0 : 1];
  }
  check(attributes.contains(name), EGL_BAD_ATTRIBUTE);
  return attributes.at(name);
}

// A swap always keeps the back buffer, which either behaviour allows.
void Drawable::set_attribute(EGLint name, EGLint value) {
  if (name == EGL_SWAP_BEHAVIOR) {
    check(is_one_of(value, {EGL_BUFFER_PRESERVED, EGL_BUFFER_DESTROYED}), EGL_BAD_PARAMETER);
    attributes[name] = value;
  }
  check(value == attribute(name), EGL_BAD_MATCH);
}

std::shared_ptr<Drawable> make_pbuffer(const Config& config, const Attributes& wanted) {
  Attributes attributes = surface_attributes(config, wanted,
                                             {{EGL_WIDTH, 0},
                                              {EGL_HEIGHT, 0},
                                              {EGL_LARGEST_PBUFFER, EGL_FALSE},
                                              {EGL_TEXTURE_FORMAT, EGL_NO_TEXTURE},
                                              {EGL_TEXTURE_TARGET, EGL_NO_TEXTURE},
                                              {EGL_MIPMAP_TEXTURE, EGL_FALSE}});
  for (const EGLint name : {EGL_WIDTH, EGL_HEIGHT}) {
    int& side = attributes[name];
    check(side >= 0, EGL_BAD_PARAMETER);
    check(side <= limits::image_side || attributes[EGL_LARGEST_PBUFFER] != EGL_FALSE,
          EGL_BAD_ALLOC);
    side = std::min(side, limits::image_side);
  }
  const ivec2 size = glm::max(ivec2(attributes[EGL_WIDTH], attributes[EGL_HEIGHT]), 1);
  auto pbuffer =
      std::make_shared<Drawable>(surface_format_of(config, attributes), x11::Geometry{size});
  pbuffer->attributes = std::move(attributes);
  return pbuffer;
}

std::shared_ptr<Drawable> make_native(EGLint kind, const Config& config, const Attributes& wanted,
                                      x11::Connection* connection, x11::Id id) {
  const bool is_window = kind == EGL_WINDOW_BIT;
  Attributes attributes = surface_attributes(
      config, wanted, {{EGL_RENDER_BUFFER, is_window ? EGL_BACK_BUFFER : EGL_SINGLE_BUFFER}});
  const auto geometry = connection != nullptr ? x11::geometry_of(connection, id) : std::nullopt;
  check(geometry.has_value(), is_window ? EGL_BAD_NATIVE_WINDOW : EGL_BAD_NATIVE_PIXMAP);
  check(geometry->takes_our_pixels(), EGL_BAD_MATCH);
  SurfaceFormat format = surface_format_of(config, attributes);
  if (attributes[EGL_RENDER_BUFFER] == EGL_BACK_BUFFER) {
    format.buffering = Buffering::front_and_back;
  }
  auto drawable = std::make_shared<Drawable>(format, *geometry, connection, id);
  drawable->attributes = std::move(attributes);
  return drawable;
}

}  // namespace rc::gl::egl
