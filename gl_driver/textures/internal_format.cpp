#include "gl_driver/textures/internal_format.h"

#include <algorithm>

namespace rc::gl {
namespace {

struct FormatFamily {
  InternalFormat format;
  GLenum compressed;
  std::array<GLenum, 9> names;  // unused ones are 0
};

constexpr FormatFamily format_families[] = {
    {{GL_RGBA},
     GL_COMPRESSED_RGBA,
     {GL_RGBA, 4, GL_RGBA2, GL_RGBA4, GL_RGB5_A1, GL_RGBA8, GL_RGB10_A2, GL_RGBA12, GL_RGBA16}},
    {{GL_RGB},
     GL_COMPRESSED_RGB,
     {GL_RGB, 3, GL_R3_G3_B2, GL_RGB4, GL_RGB5, GL_RGB8, GL_RGB10, GL_RGB12, GL_RGB16}},
    {{GL_ALPHA}, GL_COMPRESSED_ALPHA, {GL_ALPHA, GL_ALPHA4, GL_ALPHA8, GL_ALPHA12, GL_ALPHA16}},
    {{GL_LUMINANCE},
     GL_COMPRESSED_LUMINANCE,
     {GL_LUMINANCE, 1, GL_LUMINANCE4, GL_LUMINANCE8, GL_LUMINANCE12, GL_LUMINANCE16}},
    {{GL_LUMINANCE_ALPHA},
     GL_COMPRESSED_LUMINANCE_ALPHA,
     {GL_LUMINANCE_ALPHA, 2, GL_LUMINANCE4_ALPHA4, GL_LUMINANCE6_ALPHA2, GL_LUMINANCE8_ALPHA8,
      GL_LUMINANCE12_ALPHA4, GL_LUMINANCE12_ALPHA12, GL_LUMINANCE16_ALPHA16}},
    {{GL_INTENSITY},
     GL_COMPRESSED_INTENSITY,
     {GL_INTENSITY, GL_INTENSITY4, GL_INTENSITY8, GL_INTENSITY12, GL_INTENSITY16}},
    {{GL_RGB, InternalFormat::srgb}, GL_COMPRESSED_SRGB, {GL_SRGB, GL_SRGB8}},
    {{GL_RGBA, InternalFormat::srgb}, GL_COMPRESSED_SRGB_ALPHA, {GL_SRGB_ALPHA, GL_SRGB8_ALPHA8}},
    {{GL_LUMINANCE, InternalFormat::srgb},
     GL_COMPRESSED_SLUMINANCE,
     {GL_SLUMINANCE, GL_SLUMINANCE8}},
    {{GL_LUMINANCE_ALPHA, InternalFormat::srgb},
     GL_COMPRESSED_SLUMINANCE_ALPHA,
     {GL_SLUMINANCE_ALPHA, GL_SLUMINANCE8_ALPHA8}},
    {{GL_DEPTH_COMPONENT},
     GL_NONE,
     {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32}},
    {{GL_DEPTH_COMPONENT, InternalFormat::floating}, GL_NONE, {GL_DEPTH_COMPONENT32F}},
    {{GL_DEPTH_STENCIL}, GL_NONE, {GL_DEPTH_STENCIL, GL_DEPTH24_STENCIL8}},
    {{GL_DEPTH_STENCIL, InternalFormat::floating}, GL_NONE, {GL_DEPTH32F_STENCIL8}},
    {{GL_STENCIL_INDEX},
     GL_NONE,
     {GL_STENCIL_INDEX, GL_STENCIL_INDEX1, GL_STENCIL_INDEX4, GL_STENCIL_INDEX8,
      GL_STENCIL_INDEX16}},
};

const FormatFamily* family_of(GLenum name) {
  if (name == GL_NONE) return nullptr;
  for (const FormatFamily& family : format_families) {
    if (name == family.compressed || std::ranges::count(family.names, name) > 0) return &family;
  }
  return nullptr;
}

}  // namespace

int InternalFormat::bits(Channel channel) const {
  const auto bits_if = [&](auto... bases) { return ((base == GLenum(bases)) || ...) ? 8 : 0; };
  switch (channel) {
    case Channel::red:
    case Channel::green:
    case Channel::blue: return bits_if(GL_RGB, GL_RGBA);
    case Channel::alpha: return bits_if(GL_RGBA, GL_ALPHA, GL_LUMINANCE_ALPHA);
    case Channel::luminance: return bits_if(GL_LUMINANCE, GL_LUMINANCE_ALPHA);
    case Channel::intensity: return bits_if(GL_INTENSITY);
    case Channel::stencil: return has_stencil() ? 8 : 0;
    case Channel::depth: break;
  }
  return !has_depth() ? 0 : trait == floating ? 32 : 24;
}

std::array<bool, 4> InternalFormat::kept_channels() const {
  const bool has_rgb = bits(Channel::red) > 0;
  return {has_color() && base != GL_ALPHA, has_rgb, has_rgb, bits(Channel::alpha) > 0};
}

InternalFormat internal_format_named(GLenum name) {
  const FormatFamily* family = family_of(name);
  return family != nullptr ? family->format : InternalFormat{};
}

GLenum stored_format_name(GLenum name) {
  const FormatFamily* family = family_of(name);
  return family != nullptr && name == family->compressed ? family->format.base : name;
}

TextureFormat texture_format_of(GLenum base) {
  switch (base) {
    case GL_RGB: return TextureFormat::rgb;
    case GL_ALPHA: return TextureFormat::alpha;
    case GL_LUMINANCE: return TextureFormat::luminance;
    case GL_LUMINANCE_ALPHA: return TextureFormat::luminance_alpha;
    case GL_INTENSITY: return TextureFormat::intensity;
    default: return TextureFormat::rgba;
  }
}

}  // namespace rc::gl
