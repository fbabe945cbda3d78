#include "gl_driver/pixels/es_formats.h"

#include <algorithm>

#include "gl_driver/context.h"

namespace rc::gl {
namespace {

struct EsFormat {
  GLenum name;
  GLenum format;
  std::array<GLenum, 3> types;  // unused ones are 0
  GLenum kept = name;
};

// clang-format off
#define EVERY_SIZE(SIZE, INTEGER, ...)             \
  {GL_RGBA##SIZE, GL_RGBA##INTEGER, {__VA_ARGS__}}, \
  {GL_RGB##SIZE,  GL_RGB##INTEGER,  {__VA_ARGS__}}, \
  {GL_RG##SIZE,   GL_RG##INTEGER,   {__VA_ARGS__}}, \
  {GL_R##SIZE,    GL_RED##INTEGER,  {__VA_ARGS__}}
#define UNSIZED(NAME, HALF, FLOAT, ...)            \
  {NAME, NAME, {__VA_ARGS__}},                     \
  {NAME, NAME, {half_float_oes}, HALF},            \
  {NAME, NAME, {GL_FLOAT}, FLOAT}

// OpenGL ES 3.0's tables 3.2 and 3.3, with the rows that our extensions add.
constexpr EsFormat es_formats[] = {
  EVERY_SIZE(8,       ,         GL_UNSIGNED_BYTE),
  EVERY_SIZE(8_SNORM, ,         GL_BYTE),
  EVERY_SIZE(16F,     ,         GL_HALF_FLOAT, GL_FLOAT),
  EVERY_SIZE(32F,     ,         GL_FLOAT),
  EVERY_SIZE(8UI,     _INTEGER, GL_UNSIGNED_BYTE),
  EVERY_SIZE(16UI,    _INTEGER, GL_UNSIGNED_SHORT),
  EVERY_SIZE(32UI,    _INTEGER, GL_UNSIGNED_INT),
  EVERY_SIZE(8I,      _INTEGER, GL_BYTE),
  EVERY_SIZE(16I,     _INTEGER, GL_SHORT),
  EVERY_SIZE(32I,     _INTEGER, GL_INT),
  {GL_SRGB8_ALPHA8,       GL_RGBA,            {GL_UNSIGNED_BYTE}},
  {GL_SRGB8,              GL_RGB,             {GL_UNSIGNED_BYTE}},
  {GL_RGB5_A1,            GL_RGBA,            {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_5_5_5_1, GL_UNSIGNED_INT_2_10_10_10_REV}},
  {GL_RGBA4,              GL_RGBA,            {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_4_4_4_4}},
  {GL_RGB565,             GL_RGB,             {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_5_6_5}},
  {GL_RGB10_A2,           GL_RGBA,            {GL_UNSIGNED_INT_2_10_10_10_REV}},
  {GL_RGB10_A2UI,         GL_RGBA_INTEGER,    {GL_UNSIGNED_INT_2_10_10_10_REV}},
  {GL_R11F_G11F_B10F,     GL_RGB,             {GL_UNSIGNED_INT_10F_11F_11F_REV, GL_HALF_FLOAT, GL_FLOAT}},
  {GL_RGB9_E5,            GL_RGB,             {GL_UNSIGNED_INT_5_9_9_9_REV, GL_HALF_FLOAT, GL_FLOAT}},
  {GL_DEPTH_COMPONENT16,  GL_DEPTH_COMPONENT, {GL_UNSIGNED_SHORT, GL_UNSIGNED_INT}},
  {GL_DEPTH_COMPONENT24,  GL_DEPTH_COMPONENT, {GL_UNSIGNED_INT}},
  {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, {GL_FLOAT}},
  {GL_DEPTH24_STENCIL8,   GL_DEPTH_STENCIL,   {GL_UNSIGNED_INT_24_8}},
  {GL_DEPTH32F_STENCIL8,  GL_DEPTH_STENCIL,   {GL_FLOAT_32_UNSIGNED_INT_24_8_REV}},
  {GL_DEPTH_COMPONENT,    GL_DEPTH_COMPONENT, {GL_UNSIGNED_SHORT, GL_UNSIGNED_INT}},
  {GL_DEPTH_STENCIL,      GL_DEPTH_STENCIL,   {GL_UNSIGNED_INT_24_8}},
  {GL_BGRA,               GL_BGRA,            {GL_UNSIGNED_BYTE}, GL_RGBA},
  UNSIZED(GL_RGBA,      GL_RGBA16F, GL_RGBA32F, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_SHORT_5_5_5_1),
  UNSIZED(GL_RGB,       GL_RGB16F,  GL_RGB32F,  GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_5_6_5),
  UNSIZED(GL_RG,        GL_RG16F,   GL_RG32F,   GL_UNSIGNED_BYTE),
  UNSIZED(GL_RED,       GL_R16F,    GL_R32F,    GL_UNSIGNED_BYTE),
  UNSIZED(GL_ALPHA,           GL_ALPHA16F_ARB,           GL_ALPHA32F_ARB,           GL_UNSIGNED_BYTE),
  UNSIZED(GL_LUMINANCE,       GL_LUMINANCE16F_ARB,       GL_LUMINANCE32F_ARB,       GL_UNSIGNED_BYTE),
  UNSIZED(GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA16F_ARB, GL_LUMINANCE_ALPHA32F_ARB, GL_UNSIGNED_BYTE),
};
// clang-format on
#undef EVERY_SIZE
#undef UNSIZED

}  // namespace

InternalFormat es_texture_format(const Context& c, GLenum name, const PixelEncoding& pixels) {
  bool is_known = false;
  for (const EsFormat& row : es_formats) {
    if (row.name != name || (c.api.is_in(apis::es2) && is_sized(name))) continue;
    is_known = true;
    if (row.format == pixels.format.name && std::ranges::count(row.types, pixels.type.name) > 0) {
      return internal_format_named(row.kept);
    }
  }
  const InternalFormat format = internal_format_named(c, name);
  require(is_known || format.is_compressed(), GL_INVALID_VALUE, "there is no such internal format");
  if (format.is_compressed()) return format;  // which the driver encodes, if it can
  fail(GL_INVALID_OPERATION, "the format and the type do not go with the internal format");
}

PixelEncoding preferred_encoding(const InternalFormat& format) {
  for (const EsFormat& row : es_formats) {
    if (internal_format_named(row.name) == format) return {row.format, row.types[0]};
  }
  if (!format.is_integer())
    return {GL_RGBA, format.has_bytes() ? GLenum{GL_UNSIGNED_BYTE} : GL_FLOAT};
  return {GL_RGBA_INTEGER, format.component_type()};
}

// Section 4.3.1, with EXT_color_buffer_float and EXT_read_format_bgra.
void check_es_reading(const InternalFormat& format, const PixelEncoding& pixels) {
  const auto is = [&](const PixelEncoding& other) {
    return pixels.format.name == other.format.name && pixels.type.name == other.type.name;
  };
  const GLenum type = format.component_type();
  const bool is_usual = format.is_integer() ? is({GL_RGBA_INTEGER, type})
                        : type == GL_FLOAT
                            ? is({GL_RGBA, GL_FLOAT})
                            : is({GL_RGBA, GL_UNSIGNED_BYTE}) || is({GL_BGRA, GL_UNSIGNED_BYTE});
  require(is_usual || is(preferred_encoding(format)), GL_INVALID_OPERATION,
          "the read buffer cannot be read with that format and type");
}

// Table 3.16.
void check_es_copying(const InternalFormat& from, const InternalFormat& to) {
  bool fits = to.has_color() && !to.is_compressed() &&
              from.component_type() == to.component_type() && from.is_srgb() == to.is_srgb();
  for (int c = 0; c < 4; ++c) fits = fits && (from.kept_channels()[c] || !to.kept_channels()[c]);
  require(fits, GL_INVALID_OPERATION,
          "the read buffer cannot be copied to a texture of that format");
}

}  // namespace rc::gl
