// What textures and renderbuffers can be asked to hold (OpenGL 3.3, tables 3.16 to 3.20), and what
// they then hold: at least 8 bits for each colour channel, 8 for stencil, and 24 or a float for
// depth.
#pragma once

#include <array>
#include <cstdint>

#include "frame/texture.h"
#include "gl_driver/api/errors.h"

namespace rc::gl {

struct Context;

enum class Channel { red, green, blue, alpha, luminance, intensity, depth, stencil };

// How blocks of 4x4 texels are coded. Whether they are signed or sRGB follows from what is stored.
enum class Compression : std::uint8_t {
  none,
  bc1,
  bc2,
  bc3,
  rgtc,
  etc2,
  etc2_punch_through,
  etc2_eac,
  eac
};

struct InternalFormat {
  GLenum base = GL_NONE;
  BufferFormat stored = BufferFormat::rgba8;  // colours, decoded; luminance and intensity are red
  Compression compression = Compression::none;
  bool operator==(const InternalFormat&) const = default;

  bool has_depth() const { return base == GL_DEPTH_COMPONENT || base == GL_DEPTH_STENCIL; }
  bool has_stencil() const { return base == GL_STENCIL_INDEX || base == GL_DEPTH_STENCIL; }
  bool has_color() const { return base != GL_NONE && !has_depth() && !has_stencil(); }
  bool has_bytes() const { return has_color() && (stored == BufferFormat::rgba8 || is_srgb()); }
  bool is_srgb() const { return stored == BufferFormat::srgb8_alpha8; }
  bool is_integer() const { return has_color() && layout_of(stored).is_integer(); }
  bool is_compressed() const { return compression != Compression::none; }

  // Alpha, luminance or intensity, which a core context lacks.
  bool is_legacy() const;

  int bits(Channel channel) const;
  GLenum component_type() const;  // of its colours or depths

  // Those of red, green, blue and alpha that mean something.
  std::array<bool, 4> kept_channels() const;

  BufferFormat depth_format() const {
    return stored == BufferFormat::depth32f ? stored : BufferFormat::depth24;
  }
};

// Its base is GL_NONE if there is no such format, or none in this context.
InternalFormat internal_format_named(GLenum name);
InternalFormat internal_format_named(const Context& c, GLenum name);

bool is_sized(GLenum name);
bool is_renderable(const Context& c, GLenum name);

// The generic compressed formats are stored uncompressed, and queries must say so.
GLenum stored_format_name(GLenum name);

// What lookups make of the channels of a base format. For red and for RG, it takes both.
TextureFormat texture_format_of(GLenum base);
Swizzles swizzles_of(GLenum base);

}  // namespace rc::gl
