// OpenGL's token for each enumerated value of a Frame, for the driver and the OpenGL backends.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

#include <algorithm>
#include <array>

#include "frame/frame.h"

namespace rc {

// Takes a token for each value, in the order of their declarations.
template <class Enum, class... Tokens>
constexpr auto token_table(Tokens... tokens) {
  static_assert(sizeof...(tokens) == std::ranges::count(enumerator_list(Enum{}), ',') + 1);
  return std::array{static_cast<GLenum>(tokens)...};
}

template <class Enum, class... Tokens>
constexpr GLenum token_of(Enum value, Tokens... tokens) {
  return token_table<Enum>(tokens...)[static_cast<std::size_t>(value)];
}

template <class Enum>
inline constexpr auto gl_tokens = nullptr;

template <class Enum>
constexpr GLenum to_gl(Enum value) {
  return gl_tokens<Enum>[static_cast<std::size_t>(value)];
}

#define RC_GL_TOKENS(Enum, ...) \
  template <>                   \
  inline constexpr auto gl_tokens<Enum> = token_table<Enum>(__VA_ARGS__);

RC_GL_TOKENS(CompareFunc, GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL,
             GL_GEQUAL, GL_ALWAYS)
RC_GL_TOKENS(LogicOp, GL_CLEAR, GL_AND, GL_AND_REVERSE, GL_COPY, GL_AND_INVERTED, GL_NOOP, GL_XOR,
             GL_OR, GL_NOR, GL_EQUIV, GL_INVERT, GL_OR_REVERSE, GL_COPY_INVERTED, GL_OR_INVERTED,
             GL_NAND, GL_SET)
RC_GL_TOKENS(StencilOp, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP,
             GL_DECR_WRAP)
RC_GL_TOKENS(BlendEquation, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX)
RC_GL_TOKENS(BlendFactor, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR,
             GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA,
             GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
             GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE)
RC_GL_TOKENS(FrontFace, GL_CCW, GL_CW)
RC_GL_TOKENS(ShadeModel, GL_SMOOTH, GL_FLAT)
RC_GL_TOKENS(FogMode, GL_EXP, GL_EXP2, GL_LINEAR)
RC_GL_TOKENS(TextureFormat, GL_RGBA8, GL_RGB8, GL_LUMINANCE8, GL_LUMINANCE8_ALPHA8, GL_ALPHA8,
             GL_INTENSITY8)
RC_GL_TOKENS(MagFilter, GL_NEAREST, GL_LINEAR)
RC_GL_TOKENS(MinFilter, GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
             GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR)
RC_GL_TOKENS(Wrap, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER)
RC_GL_TOKENS(TextureEnv, GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE)
RC_GL_TOKENS(CombineFunc, GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE,
             GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA)
RC_GL_TOKENS(CombineSource, GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT, GL_PRIMARY_COLOR, GL_TEXTURE0,
             GL_TEXTURE1, GL_TEXTURE2, GL_TEXTURE3, GL_TEXTURE4, GL_TEXTURE5, GL_TEXTURE6,
             GL_TEXTURE7)
RC_GL_TOKENS(CombineOperand, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
             GL_ONE_MINUS_SRC_ALPHA)
RC_GL_TOKENS(TexGenMode, GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_REFLECTION_MAP,
             GL_NORMAL_MAP)
RC_GL_TOKENS(TextureTarget, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_1D, GL_TEXTURE_3D,
             GL_TEXTURE_RECTANGLE, GL_TEXTURE_1D_ARRAY, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BUFFER,
             GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
RC_GL_TOKENS(Swizzle, GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE)
RC_GL_TOKENS(Topology, GL_TRIANGLES, GL_LINES, GL_LINE_STRIP, GL_POINTS)
RC_GL_TOKENS(PolygonMode, GL_FILL, GL_LINE, GL_POINT)
RC_GL_TOKENS(TrackedColor, GL_AMBIENT_AND_DIFFUSE, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION,
             GL_NONE)

}  // namespace rc
