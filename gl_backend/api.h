// The OpenGL functions that the backend calls, as pointers into whichever driver was loaded.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <string_view>

// clang-format off
#define RC_GL_FUNCTIONS(X)                                                                         \
  X(ActiveTexture) X(AlphaFunc) X(AttachShader) X(BindBuffer) X(BindTexture) X(BlendColor)         \
  X(BlendEquation) X(BlendFuncSeparate) X(BufferData) X(BufferSubData) X(Clear) X(ClearColor)      \
  X(ClientActiveTexture) X(ClipPlane) X(Color4fv) X(ColorMask) X(ColorPointer) X(CompileShader)    \
  X(CreateProgram) X(CreateShader) X(CullFace) X(DeleteBuffers) X(DeleteProgram) X(DeleteShader)   \
  X(DeleteTextures) X(DepthFunc) X(DepthMask) X(Disable) X(DisableClientState)                     \
  X(DrawRangeElements) X(Enable) X(EnableClientState) X(Finish) X(Fogf) X(Fogfv) X(Fogi)           \
  X(FrontFace) X(GenBuffers) X(GenTextures) X(GetError) X(GetIntegerv) X(GetProgramInfoLog)        \
  X(GetProgramiv) X(GetShaderInfoLog) X(GetString) X(GetUniformLocation) X(Hint) X(LightModelfv)   \
  X(LightModeli) X(Lightf) X(Lightfv) X(LinkProgram) X(LoadMatrixf) X(Materialf) X(Materialfv)     \
  X(MatrixMode) X(MultiTexCoord2f) X(Normal3f) X(NormalPointer) X(PixelStorei) X(PolygonOffset)    \
  X(ReadPixels) X(ShadeModel) X(ShaderSource) X(StencilFunc) X(StencilMask) X(StencilOp)           \
  X(TexCoordPointer) X(TexEnvf) X(TexEnvfv) X(TexEnvi) X(TexGenfv) X(TexGeni) X(TexImage2D)        \
  X(TexParameterfv) X(TexParameteri) X(Uniform1i) X(Uniform3fv) X(UseProgram) X(VertexPointer)     \
  X(Viewport)
// clang-format on

namespace rc::gl {

struct Api {
#define RC_GL_DECLARE(name) decltype(&gl##name) name = nullptr;  // NOLINT(*-macro-parentheses)
  RC_GL_FUNCTIONS(RC_GL_DECLARE)
#undef RC_GL_DECLARE

  // A driver returns a pointer for any name, so a pointer proves nothing: see Capabilities.
  using Function = void (*)();
  void load(Function (*address_of)(const char*));

  void set_enabled(GLenum capability, bool enabled) const {
    (enabled ? Enable : Disable)(capability);
  }
  void set_array_enabled(GLenum array, bool enabled) const {
    (enabled ? EnableClientState : DisableClientState)(array);
  }
  GLint integer(GLenum name) const;
  std::string_view string(GLenum name) const;
  bool has_version(int major, int minor) const;
  bool has_extension(std::string_view name) const;

  // Throws a BackendError if a call has failed since the last check.
  void check(std::string_view activity) const;
};

}  // namespace rc::gl
