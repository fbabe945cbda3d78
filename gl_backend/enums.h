// GL's token for each enumerated value of a Frame, in the order of their declarations.
#pragma once

#include <algorithm>
#include <array>

#include "frame/frame.h"
#include "gl_backend/api.h"

namespace rc::gl {

template <class Enum, class... Tokens>
constexpr GLint token_of(Enum value, Tokens... tokens) {
  static_assert(sizeof...(tokens) == std::ranges::count(enumerator_list(Enum{}), ',') + 1);
  return std::array{tokens...}[static_cast<std::size_t>(value)];
}

constexpr GLint to_gl(CompareFunc value) { return GL_NEVER + static_cast<int>(value); }

constexpr GLint to_gl(StencilOp value) {
  return token_of(value, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP,
                  GL_DECR_WRAP);
}

constexpr GLint to_gl(BlendEquation value) {
  return token_of(value, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX);
}

constexpr GLint to_gl(BlendFactor value) {
  return token_of(value, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR,
                  GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA,
                  GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
                  GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE);
}

constexpr GLint to_gl(FrontFace value) { return token_of(value, GL_CCW, GL_CW); }

constexpr GLint to_gl(ShadeModel value) { return token_of(value, GL_SMOOTH, GL_FLAT); }

constexpr GLint to_gl(FogMode value) { return token_of(value, GL_EXP, GL_EXP2, GL_LINEAR); }

constexpr GLint to_gl(TextureFormat value) {
  return token_of(value, GL_RGBA8, GL_RGB8, GL_LUMINANCE8, GL_LUMINANCE8_ALPHA8, GL_ALPHA8,
                  GL_INTENSITY8);
}

constexpr GLint to_gl(MagFilter value) { return token_of(value, GL_NEAREST, GL_LINEAR); }

constexpr GLint to_gl(MinFilter value) {
  return token_of(value, GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                  GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR);
}

constexpr GLint to_gl(Wrap value) {
  return token_of(value, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE,
                  GL_CLAMP_TO_BORDER);
}

constexpr GLint to_gl(TextureEnv value) {
  return token_of(value, GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE);
}

constexpr GLint to_gl(CombineFunc value) {
  return token_of(value, GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE,
                  GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA);
}

constexpr GLint to_gl(CombineSource value) {
  return token_of(value, GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT, GL_PRIMARY_COLOR, GL_TEXTURE0,
                  GL_TEXTURE1, GL_TEXTURE2, GL_TEXTURE3, GL_TEXTURE4, GL_TEXTURE5, GL_TEXTURE6,
                  GL_TEXTURE7);
}

constexpr GLint to_gl(CombineOperand value) {
  return token_of(value, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
                  GL_ONE_MINUS_SRC_ALPHA);
}

constexpr GLint to_gl(TexGenMode value) {
  return token_of(value, GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_REFLECTION_MAP,
                  GL_NORMAL_MAP);
}

constexpr GLint to_gl(TextureTarget value) {
  return token_of(value, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_1D, GL_TEXTURE_3D,
                  GL_TEXTURE_RECTANGLE);
}

constexpr GLint to_gl(Topology value) {
  return token_of(value, GL_TRIANGLES, GL_LINES, GL_LINE_STRIP, GL_POINTS);
}

constexpr GLint to_gl(PolygonMode value) { return token_of(value, GL_FILL, GL_LINE, GL_POINT); }

constexpr GLint to_gl(LogicOp value) { return GL_CLEAR + static_cast<int>(value); }

constexpr GLint to_gl(TrackedColor value) {
  return token_of(value, GL_AMBIENT_AND_DIFFUSE, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION,
                  GL_NONE);
}

// A driver need not take depth and stencil apart, so both are always packed.
constexpr GLint to_gl(BufferFormat value) {
  return token_of(value, GL_RGBA8, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8, GL_DEPTH24_STENCIL8);
}

}  // namespace rc::gl
