// The OpenGL functions that the backend calls, as pointers into whichever driver was loaded.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <bitset>
#include <string_view>

// clang-format off
#define RC_GL_FUNCTIONS(X)                                                                         \
  X(ActiveTexture) X(AlphaFunc) X(AttachShader) X(BeginQuery) X(BindBuffer) X(BindBufferBase)      \
  X(BindFragDataLocation) X(BindFramebuffer) X(BindRenderbuffer) X(BindTexture) X(BlendColor)      \
  X(BlendEquation) X(BlendEquationSeparate) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData)  \
  X(CheckFramebufferStatus) X(Clear) X(ClearColor) X(ClearDepth) X(ClearStencil)                   \
  X(ClientActiveTexture) X(ClipControl) X(ClipPlane) X(Color4fv) X(ColorMask) X(ColorMaski)        \
  X(ColorMaterial) X(ColorPointer) X(CompileShader) X(CopyTexImage2D) X(CreateProgram)             \
  X(CreateShader) X(CullFace) X(DeleteBuffers) X(DeleteProgram) X(DeleteQueries)                   \
  X(DeleteRenderbuffers) X(DeleteShader) X(DeleteTextures) X(DepthFunc) X(DepthMask) X(DepthRange) \
  X(Disable) X(DisableClientState) X(DisableVertexAttribArray) X(Disablei) X(DrawArrays)           \
  X(DrawBuffer) X(DrawBuffers) X(DrawRangeElements) X(EdgeFlagPointer) X(Enable)                   \
  X(EnableClientState) X(EnableVertexAttribArray) X(EndQuery) X(Finish) X(FogCoordPointer) X(Fogf) \
  X(Fogfv) X(Fogi) X(FramebufferParameteri) X(FramebufferRenderbuffer) X(FrontFace) X(GenBuffers)  \
  X(GenFramebuffers) X(GenQueries) X(GenRenderbuffers) X(GenTextures) X(GetAttribLocation)         \
  X(GetError) X(GetFloatv) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv)                     \
  X(GetQueryObjectuiv) X(GetShaderInfoLog) X(GetString) X(GetUniformBlockIndex)                    \
  X(GetUniformLocation) X(Hint) X(LightModelfv) X(LightModeli) X(Lightf) X(Lightfv) X(LineStipple) \
  X(LineWidth) X(LinkProgram) X(LoadMatrixf) X(LogicOp) X(Materialf) X(Materialfv) X(MatrixMode)   \
  X(MultiTexCoord4f) X(Normal3f) X(NormalPointer) X(PixelStorei) X(PointParameterf)                \
  X(PointParameterfv) X(PointParameteri) X(PointSize) X(PolygonMode) X(PolygonOffset)              \
  X(PolygonStipple) X(ReadBuffer) X(ReadPixels) X(RenderbufferStorageMultisample) X(SampleMaski)   \
  X(Scissor) X(SecondaryColorPointer) X(ShadeModel) X(ShaderSource) X(StencilFunc)                 \
  X(StencilFuncSeparate) X(StencilMask) X(StencilMaskSeparate) X(StencilOp) X(StencilOpSeparate)   \
  X(TexCoordPointer) X(TexEnvf) X(TexEnvfv) X(TexEnvi) X(TexGenfv) X(TexGeni) X(TexImage1D)        \
  X(TexImage2D) X(TexImage3D) X(TexParameterf) X(TexParameterfv) X(TexParameteri) X(Uniform1f)     \
  X(Uniform1fv) X(Uniform1i) X(Uniform1iv) X(Uniform1uiv) X(Uniform2fv) X(Uniform2iv)              \
  X(Uniform2uiv) X(Uniform3fv) X(Uniform3iv) X(Uniform3uiv) X(Uniform4fv) X(Uniform4iv)            \
  X(Uniform4uiv) X(UniformBlockBinding) X(UniformMatrix2fv) X(UniformMatrix2x3fv)                  \
  X(UniformMatrix2x4fv) X(UniformMatrix3fv) X(UniformMatrix3x2fv) X(UniformMatrix3x4fv)            \
  X(UniformMatrix4fv) X(UniformMatrix4x2fv) X(UniformMatrix4x3fv) X(UseProgram)                    \
  X(VertexAttribIPointer) X(VertexAttribPointer) X(VertexPointer) X(Viewport)
// clang-format on

namespace rc::gl {

// What some frames need beyond OpenGL 1.5.
enum class Feature {
  anisotropy,
  clip_control,
  flipped_framebuffers,
  float_buffers,
  fog_distance,
  framebuffers,
  glsl,
  opengl_2,
  point_sprites,
  rectangles,
  sample_mask,
  seamless_cube_maps,
};

struct Api {
#define RC_GL_DECLARE(name) decltype(&gl##name) name = nullptr;  // NOLINT(*-macro-parentheses)
  RC_GL_FUNCTIONS(RC_GL_DECLARE)
#undef RC_GL_DECLARE

  // A driver returns a pointer for any name, so a pointer proves nothing: see has().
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

  void find_features();  // the context must be current
  bool has(Feature feature) const { return features_[static_cast<std::size_t>(feature)]; }
  void require(Feature feature) const;  // throws a BackendError that names it

  // Whether there is such state to set. A driver without it is fine unless it is `wanted`.
  bool can_set(Feature feature, bool wanted) const {
    if (wanted) require(feature);
    return has(feature);
  }

  // Throws a BackendError if a call has failed since the last check.
  void check(std::string_view activity) const;

 private:
  std::bitset<static_cast<std::size_t>(Feature::seamless_cube_maps) + 1> features_;
};

}  // namespace rc::gl
