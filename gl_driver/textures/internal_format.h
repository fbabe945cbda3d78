// What textures and renderbuffers can be asked to hold (OpenGL 1.5, tables 3.15 to 3.17), and what
// they then hold: 8 bits for each colour channel and for stencil, and 24 or a float for depth.
#pragma once

#include <array>

#include "frame/texels.h"
#include "gl_driver/api/errors.h"
#include "images/image.h"

namespace rc::gl {

enum class Channel { red, green, blue, alpha, luminance, intensity, depth, stencil };

struct InternalFormat {
  enum Trait { plain, srgb, floating };

  GLenum base = GL_NONE;
  Trait trait = plain;
  bool operator==(const InternalFormat&) const = default;

  bool has_depth() const { return base == GL_DEPTH_COMPONENT || base == GL_DEPTH_STENCIL; }
  bool has_stencil() const { return base == GL_STENCIL_INDEX || base == GL_DEPTH_STENCIL; }
  bool has_color() const { return base != GL_NONE && !has_depth() && !has_stencil(); }
  int bits(Channel channel) const;

  // Those of red, green, blue and alpha that a framebuffer of this format keeps.
  std::array<bool, 4> kept_channels() const;

  BufferFormat depth_format() const {
    return trait == floating ? BufferFormat::depth32f : BufferFormat::depth24;
  }
};

// Its base is GL_NONE if there is no such format.
InternalFormat internal_format_named(GLenum name);

// The generic compressed formats are stored uncompressed, and queries must say so.
GLenum stored_format_name(GLenum name);

// Takes the base of a colour format.
TextureFormat texture_format_of(GLenum base);

}  // namespace rc::gl
