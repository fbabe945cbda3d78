#include "gl_driver/textures/internal_format.h"

#include <algorithm>

#include "gl_driver/api/enums.h"
#include "gl_driver/context.h"

namespace rc::gl {
namespace {

// Unused names are 0.
struct FormatFamily {
  InternalFormat format;
  std::array<GLenum, 5> sized;
  std::array<GLenum, 2> unsized{};
  GLenum generic_compressed = GL_NONE;
};

// clang-format off
#define EVERY_BASE(SIZE, size, LEGACY_SIZE, LUMINANCE_ALPHA)                \
  {{GL_RED,             BufferFormat::r##size},    {GL_R##SIZE}},           \
  {{GL_RG,              BufferFormat::rg##size},   {GL_RG##SIZE}},          \
  {{GL_RGB,             BufferFormat::rgba##size}, {GL_RGB##SIZE}},         \
  {{GL_RGBA,            BufferFormat::rgba##size}, {GL_RGBA##SIZE}},        \
  {{GL_ALPHA,           BufferFormat::rgba##size}, {GL_ALPHA##LEGACY_SIZE}},     \
  {{GL_LUMINANCE,       BufferFormat::r##size},    {GL_LUMINANCE##LEGACY_SIZE}}, \
  {{GL_INTENSITY,       BufferFormat::r##size},    {GL_INTENSITY##LEGACY_SIZE}}, \
  {{GL_LUMINANCE_ALPHA, BufferFormat::rgba##size}, {LUMINANCE_ALPHA}}

constexpr auto srgb8 = BufferFormat::srgb8_alpha8;
using Stored = BufferFormat;
using Blocks = Compression;

constexpr FormatFamily format_families[] = {
  {{GL_RGBA},      {GL_RGBA8, GL_RGBA2, GL_RGBA4, GL_RGB5_A1},          {GL_RGBA, 4},      GL_COMPRESSED_RGBA},
  {{GL_RGB},       {GL_RGB8, GL_R3_G3_B2, GL_RGB4, GL_RGB5, GL_RGB565}, {GL_RGB, 3},       GL_COMPRESSED_RGB},
  {{GL_RG},        {GL_RG8},                                            {GL_RG},           GL_COMPRESSED_RG},
  {{GL_RED},       {GL_R8},                                             {GL_RED},          GL_COMPRESSED_RED},
  {{GL_ALPHA},     {GL_ALPHA8, GL_ALPHA4},                              {GL_ALPHA},        GL_COMPRESSED_ALPHA},
  {{GL_LUMINANCE}, {GL_LUMINANCE8, GL_LUMINANCE4},                      {GL_LUMINANCE, 1}, GL_COMPRESSED_LUMINANCE},
  {{GL_INTENSITY}, {GL_INTENSITY8, GL_INTENSITY4},                      {GL_INTENSITY},    GL_COMPRESSED_INTENSITY},
  {{GL_LUMINANCE_ALPHA}, {GL_LUMINANCE8_ALPHA8, GL_LUMINANCE4_ALPHA4, GL_LUMINANCE6_ALPHA2},
                                                          {GL_LUMINANCE_ALPHA, 2}, GL_COMPRESSED_LUMINANCE_ALPHA},

  {{GL_DEPTH_COMPONENT, Stored::depth24},  {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32},
                                                                  {GL_DEPTH_COMPONENT}},
  {{GL_DEPTH_COMPONENT, Stored::depth32f}, {GL_DEPTH_COMPONENT32F}},
  {{GL_DEPTH_STENCIL,   Stored::depth24},  {GL_DEPTH24_STENCIL8}, {GL_DEPTH_STENCIL}},
  {{GL_DEPTH_STENCIL,   Stored::depth32f}, {GL_DEPTH32F_STENCIL8}},
  {{GL_STENCIL_INDEX,   Stored::stencil8}, {GL_STENCIL_INDEX1, GL_STENCIL_INDEX4, GL_STENCIL_INDEX8,
                                            GL_STENCIL_INDEX16},  {GL_STENCIL_INDEX}},

  {{GL_RGB,             srgb8}, {GL_SRGB8},              {GL_SRGB},             GL_COMPRESSED_SRGB},
  {{GL_RGBA,            srgb8}, {GL_SRGB8_ALPHA8},       {GL_SRGB_ALPHA},       GL_COMPRESSED_SRGB_ALPHA},
  {{GL_LUMINANCE,       srgb8}, {GL_SLUMINANCE8},        {GL_SLUMINANCE},       GL_COMPRESSED_SLUMINANCE},
  {{GL_LUMINANCE_ALPHA, srgb8}, {GL_SLUMINANCE8_ALPHA8}, {GL_SLUMINANCE_ALPHA}, GL_COMPRESSED_SLUMINANCE_ALPHA},

  EVERY_BASE(16,       16,       16,       GL_LUMINANCE16_ALPHA16),
  EVERY_BASE(16F,      16f,      16F_ARB,  GL_LUMINANCE_ALPHA16F_ARB),
  EVERY_BASE(32F,      32f,      32F_ARB,  GL_LUMINANCE_ALPHA32F_ARB),
  EVERY_BASE(8_SNORM,  8_snorm,  8_SNORM,  GL_LUMINANCE8_ALPHA8_SNORM),
  EVERY_BASE(16_SNORM, 16_snorm, 16_SNORM, GL_LUMINANCE16_ALPHA16_SNORM),
  EVERY_BASE(8UI,      8ui,      8UI_EXT,  GL_LUMINANCE_ALPHA8UI_EXT),
  EVERY_BASE(16UI,     16ui,     16UI_EXT, GL_LUMINANCE_ALPHA16UI_EXT),
  EVERY_BASE(32UI,     32ui,     32UI_EXT, GL_LUMINANCE_ALPHA32UI_EXT),
  EVERY_BASE(8I,       8i,       8I_EXT,   GL_LUMINANCE_ALPHA8I_EXT),
  EVERY_BASE(16I,      16i,      16I_EXT,  GL_LUMINANCE_ALPHA16I_EXT),
  EVERY_BASE(32I,      32i,      32I_EXT,  GL_LUMINANCE_ALPHA32I_EXT),

  {{GL_RGB,             Stored::rgb10_a2},       {GL_RGB10}},
  {{GL_RGBA,            Stored::rgb10_a2},       {GL_RGB10_A2}},
  {{GL_RGBA,            Stored::rgb10_a2ui},     {GL_RGB10_A2UI}},
  {{GL_RGB,             Stored::r11f_g11f_b10f}, {GL_R11F_G11F_B10F}},
  {{GL_RGB,             Stored::rgb9_e5},        {GL_RGB9_E5}},
  {{GL_RGB,             Stored::rgba16},         {GL_RGB12}},
  {{GL_RGBA,            Stored::rgba16},         {GL_RGBA12}},
  {{GL_ALPHA,           Stored::rgba16},         {GL_ALPHA12}},
  {{GL_LUMINANCE,       Stored::r16},            {GL_LUMINANCE12}},
  {{GL_INTENSITY,       Stored::r16},            {GL_INTENSITY12}},
  {{GL_LUMINANCE_ALPHA, Stored::rgba16},         {GL_LUMINANCE12_ALPHA4, GL_LUMINANCE12_ALPHA12}},
  {{GL_RED,             Stored::r8_snorm},       {}, {GL_RED_SNORM}},
  {{GL_RG,              Stored::rg8_snorm},      {}, {GL_RG_SNORM}},
  {{GL_RGB,             Stored::rgba8_snorm},    {}, {GL_RGB_SNORM}},
  {{GL_RGBA,            Stored::rgba8_snorm},    {}, {GL_RGBA_SNORM}},
  {{GL_ALPHA,           Stored::rgba8_snorm},    {}, {GL_ALPHA_SNORM}},
  {{GL_LUMINANCE,       Stored::r8_snorm},       {}, {GL_LUMINANCE_SNORM}},
  {{GL_INTENSITY,       Stored::r8_snorm},       {}, {GL_INTENSITY_SNORM}},
  {{GL_LUMINANCE_ALPHA, Stored::rgba8_snorm},    {}, {GL_LUMINANCE_ALPHA_SNORM}},

  {{GL_RGB,  Stored::rgba8,      Blocks::bc1},      {GL_COMPRESSED_RGB_S3TC_DXT1_EXT}},
  {{GL_RGBA, Stored::rgba8,      Blocks::bc1},      {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT}},
  {{GL_RGBA, Stored::rgba8,      Blocks::bc2},      {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT}},
  {{GL_RGBA, Stored::rgba8,      Blocks::bc3},      {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT}},
  {{GL_RGB,  srgb8,              Blocks::bc1},      {GL_COMPRESSED_SRGB_S3TC_DXT1_EXT}},
  {{GL_RGBA, srgb8,              Blocks::bc1},      {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT}},
  {{GL_RGBA, srgb8,              Blocks::bc2},      {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT}},
  {{GL_RGBA, srgb8,              Blocks::bc3},      {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT}},
  {{GL_RED,  Stored::rgba8,      Blocks::rgtc},     {GL_COMPRESSED_RED_RGTC1}},
  {{GL_RG,   Stored::rgba8,      Blocks::rgtc},     {GL_COMPRESSED_RG_RGTC2}},
  {{GL_RED,  Stored::r8_snorm,   Blocks::rgtc},     {GL_COMPRESSED_SIGNED_RED_RGTC1}},
  {{GL_RG,   Stored::rg8_snorm,  Blocks::rgtc},     {GL_COMPRESSED_SIGNED_RG_RGTC2}},
  {{GL_RGB,  Stored::rgba8,      Blocks::etc2},     {GL_COMPRESSED_RGB8_ETC2}},
  {{GL_RGB,  srgb8,              Blocks::etc2},     {GL_COMPRESSED_SRGB8_ETC2}},
  {{GL_RGBA, Stored::rgba8,      Blocks::etc2_eac}, {GL_COMPRESSED_RGBA8_ETC2_EAC}},
  {{GL_RGBA, srgb8,              Blocks::etc2_eac}, {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC}},
  {{GL_RED,  Stored::r16,        Blocks::eac},      {GL_COMPRESSED_R11_EAC}},
  {{GL_RG,   Stored::rg16,       Blocks::eac},      {GL_COMPRESSED_RG11_EAC}},
  {{GL_RED,  Stored::r16_snorm,  Blocks::eac},      {GL_COMPRESSED_SIGNED_R11_EAC}},
  {{GL_RG,   Stored::rg16_snorm, Blocks::eac},      {GL_COMPRESSED_SIGNED_RG11_EAC}},
  {{GL_RGBA, Stored::rgba8, Blocks::etc2_punch_through}, {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2}},
  {{GL_RGBA, srgb8,         Blocks::etc2_punch_through}, {GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2}},
};
// clang-format on
#undef EVERY_BASE

const FormatFamily* family_of(GLenum name) {
  if (name == GL_NONE) return nullptr;
  for (const FormatFamily& family : format_families) {
    if (name == family.generic_compressed || std::ranges::count(family.sized, name) > 0 ||
        std::ranges::count(family.unsized, name) > 0) {
      return &family;
    }
  }
  return nullptr;
}

}  // namespace

bool InternalFormat::is_legacy() const {
  return is_one_of(base, {GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY});
}

int InternalFormat::bits(Channel channel) const {
  const auto bits_if = [&](int c, std::initializer_list<GLenum> bases) {
    return is_one_of(base, bases) ? layout_of(stored).bits[c] : 0;
  };
  switch (channel) {
    case Channel::red: return bits_if(0, {GL_RED, GL_RG, GL_RGB, GL_RGBA});
    case Channel::green: return bits_if(1, {GL_RG, GL_RGB, GL_RGBA});
    case Channel::blue: return bits_if(2, {GL_RGB, GL_RGBA});
    case Channel::alpha: return bits_if(3, {GL_RGBA, GL_ALPHA, GL_LUMINANCE_ALPHA});
    case Channel::luminance: return bits_if(0, {GL_LUMINANCE, GL_LUMINANCE_ALPHA});
    case Channel::intensity: return bits_if(0, {GL_INTENSITY});
    case Channel::stencil: return has_stencil() ? 8 : 0;
    case Channel::depth: break;
  }
  return has_depth() ? layout_of(depth_format()).bits[0] : 0;
}

GLenum InternalFormat::component_type() const {
  switch (layout_of(stored).type) {
    case ChannelType::snorm: return GL_SIGNED_NORMALIZED;
    case ChannelType::floating:
    case ChannelType::shared_exponent: return GL_FLOAT;
    case ChannelType::uint: return GL_UNSIGNED_INT;
    case ChannelType::sint: return GL_INT;
    case ChannelType::unorm:
    case ChannelType::srgb: break;
  }
  return GL_UNSIGNED_NORMALIZED;
}

std::array<bool, 4> InternalFormat::kept_channels() const {
  return {has_color() && base != GL_ALPHA, bits(Channel::green) > 0, bits(Channel::blue) > 0,
          bits(Channel::alpha) > 0};
}

InternalFormat internal_format_named(GLenum name) {
  const FormatFamily* family = family_of(name);
  return family != nullptr ? family->format : InternalFormat{};
}

InternalFormat internal_format_named(const Context& c, GLenum name) {
  const InternalFormat format = internal_format_named(name);
  if (c.api.is_compatibility()) return format;
  if (name <= 4 || (c.api.is_core() && format.is_legacy())) return {};
  // The registry's core profile has neither sRGB with S3TC, nor unsized signed formats.
  return c.api.is_core() || has_token(c.api, name) ? format : InternalFormat{};
}

bool is_sized(GLenum name) {
  const FormatFamily* family = family_of(name);
  return family != nullptr && std::ranges::count(family->sized, name) > 0;
}

bool is_renderable(const Context& c, GLenum name) {
  const InternalFormat format = internal_format_named(c, name);
  if (format.base == GL_NONE || format.is_compressed() || stored_format_name(name) != name ||
      name <= 4 || format.stored == BufferFormat::rgb9_e5) {
    return false;
  }
  if (!c.api.is_es()) return !format.is_legacy() || !format.is_srgb();
  // OpenGL ES 3.0's table 3.13, with EXT_color_buffer_float.
  const bool is_plain_rgb =
      format.stored == BufferFormat::rgba8 || format.stored == BufferFormat::r11f_g11f_b10f;
  return !format.is_legacy() && format.component_type() != GL_SIGNED_NORMALIZED &&
         (format.base != GL_RGB || is_plain_rgb);
}

GLenum stored_format_name(GLenum name) {
  const FormatFamily* family = family_of(name);
  return family != nullptr && name == family->generic_compressed ? family->format.base : name;
}

TextureFormat texture_format_of(GLenum base) {
  switch (base) {
    case GL_RED:
    case GL_RG:
    case GL_RGB: return TextureFormat::rgb;
    case GL_ALPHA: return TextureFormat::alpha;
    case GL_LUMINANCE: return TextureFormat::luminance;
    case GL_LUMINANCE_ALPHA: return TextureFormat::luminance_alpha;
    case GL_INTENSITY: return TextureFormat::intensity;
    default: return TextureFormat::rgba;
  }
}

Swizzles swizzles_of(GLenum base) {
  if (base != GL_RED && base != GL_RG) return unswizzled;
  return {Swizzle::red, base == GL_RG ? Swizzle::green : Swizzle::zero, Swizzle::zero,
          Swizzle::one};
}

}  // namespace rc::gl
