// Several draw buffers, their formats and their layers.
#include <array>
#include <initializer_list>

#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {
namespace {

using FourFloats = std::array<GLfloat, 4>;
using FourInts = std::array<GLint, 4>;

// Binds a framebuffer that draws into a renderbuffer of each format.
void bind_colors(GLuint framebuffer, std::initializer_list<GLenum> formats, int samples = 0) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  std::vector<GLenum> buffers;
  for (const GLenum format : formats) {
    buffers.push_back(GL_COLOR_ATTACHMENT0 + buffers.size());
    attach_renderbuffer(buffers.back(), format, Pbuffer::side, samples);
  }
  glDrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
  REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
}

template <class Four>
Four corner_of(int attachment, GLenum format, GLenum type) {
  Four values{};
  glReadBuffer(GL_COLOR_ATTACHMENT0 + attachment);
  glReadPixels(0, 0, 1, 1, format, type, values.data());
  return values;
}

FourFloats floats_of(int attachment) {
  return corner_of<FourFloats>(attachment, GL_RGBA, GL_FLOAT);
}

// Leaves the destination bound.
void blit_colors(GLuint from, GLuint to) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, 8, 8, 0, 0, 8, 8, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, to);
}

}  // namespace

TEST_CASE_METHOD(Pbuffer, "each draw buffer is cleared, masked and blended by itself") {
  bind_colors(1, {GL_RGBA16F, GL_RGBA32F, GL_RGB8});
  glClearColor(2, 2, 0, -4);
  glClear(GL_COLOR_BUFFER_BIT);
  glClearBufferfv(GL_COLOR, 1, FourFloats{5, 6, 7, 8}.data());
  glBlendFunc(GL_ONE, GL_DST_ALPHA);
  glEnable(GL_BLEND);
  glDisablei(GL_BLEND, 1);
  glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
  glColor4f(1, 0, 1, 0);
  fill_column(0);
  CHECK(floats_of(0) == FourFloats{-7, -8, 1, 16});
  CHECK(floats_of(1) == FourFloats{1, 6, 1, 8});
  CHECK(floats_of(2) == FourFloats{1, 1, 1, 1});
}

TEST_CASE_METHOD(Pbuffer, "glDrawBuffers takes each of a framebuffer's own buffers once") {
  const auto error_of = [](std::initializer_list<GLenum> buffers) {
    glDrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.begin());
    return glGetError();
  };
  CHECK(error_of({GL_FRONT}) == GL_INVALID_ENUM);
  CHECK(error_of({GL_COLOR_ATTACHMENT0}) == GL_INVALID_OPERATION);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  CHECK(error_of({GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT1}) == GL_INVALID_OPERATION);
  CHECK(error_of({0, 0, 0, 0, 0, 0, 0, 0, 0}) == GL_INVALID_VALUE);
  CHECK(error_of({GL_NONE, GL_COLOR_ATTACHMENT7}) == GL_NO_ERROR);
  GLint second = 0;
  glGetIntegerv(GL_DRAW_BUFFER1, &second);
  CHECK(second == GL_COLOR_ATTACHMENT7);
}

TEST_CASE_METHOD(Pbuffer, "integers are cleared and blitted exactly, and only to integers") {
  bind_colors(1, {GL_RGBA32I}, 4);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 2, 2);
  glClearBufferiv(GL_COLOR, 0, FourInts{2147483647, -16777217, 3, 4}.data());
  bind_colors(2, {GL_RGBA32I, GL_RG8I});
  blit_colors(1, 2);
  CHECK(corner_of<FourInts>(0, GL_RGBA_INTEGER, GL_INT) == FourInts{2147483647, -16777217, 3, 4});
  CHECK(corner_of<FourInts>(1, GL_RGBA_INTEGER, GL_INT) == FourInts{127, -128, 0, 1});
  blit_colors(1, 0);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(Pbuffer, "sRGB is encoded, resolved and decoded only while that is enabled") {
  const bool is_enabled = GENERATE(false, true);
  if (is_enabled) glEnable(GL_FRAMEBUFFER_SRGB);
  bind_colors(1, {GL_SRGB8_ALPHA8}, 4);
  glColor3f(0.2F, 0, 0);
  fill_column(0);
  glColor3f(1, 0, 0);
  glRectf(1, 0, 1.5F, 8);
  bind_colors(2, {GL_SRGB8_ALPHA8});
  for (const GLuint encoded : {2, 0}) {
    blit_colors(1, encoded);
    CHECK(read_bytes(0, 0, 2, GL_RED, 2) == (is_enabled ? Bytes{124, 188} : Bytes{51, 128}));
  }
  bind_colors(3, {GL_RGBA8});
  blit_colors(1, 3);
  CHECK(read_bytes(0, 0, 2, GL_RED, 2) == Bytes{51, 128});
}

TEST_CASE_METHOD(Pbuffer, "the sample mask keeps samples apart, also through a converting blit") {
  bind_colors(1, {GL_RGBA8}, 4);
  glEnable(GL_SAMPLE_MASK);
  glSampleMaski(0, 0b0001);
  fill_column(0);
  bind_colors(2, {GL_RGBA16F}, 4);
  blit_colors(1, 2);
  glSampleMaski(0, 0b0011);
  fill_column(0);
  bind_colors(3, {GL_RGBA16F});
  blit_colors(2, 3);
  CHECK(floats_of(0) == FourFloats{0.5, 0.5, 0.5, 0.5});
}

TEST_CASE_METHOD(Pbuffer, "a clear reaches every layer, and a draw without gl_Layer the first") {
  glBindTexture(GL_TEXTURE_2D_ARRAY, 1);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 8, 8, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 1, 0);
  clear_to({9, 0, 0, 0});
  fill_column(0);
  for (const int layer : {0, 1, 2}) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 1, 0, layer);
    CHECK(read_bytes(0, 0, 2, GL_RED, 2) == Bytes{layer == 0 ? 255 : 9, 9});
  }
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 1, 0);
  attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 8);
  CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS);
}

TEST_CASE_METHOD(Pbuffer, "framebuffers that are drawn into in turn each keep their own order") {
  for (const GLuint framebuffer : {1, 2, 3, 4}) bind_colors(framebuffer, {GL_RGBA8});
  for (GLubyte x = 0; x < 3; ++x) {
    for (const GLubyte framebuffer : {1, 2, 3, 4}) {
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      glColor3ub(10 * framebuffer + x, 0, 0);
      glRecti(x, 0, 8, 8);
    }
  }
  for (const int framebuffer : {1, 2, 3, 4}) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const int first = 10 * framebuffer;
    CHECK(read_bytes(0, 0, 3, GL_RED, 3) == Bytes{first, first + 1, first + 2});
  }
}

TEST_CASE_METHOD(Pbuffer, "back faces have their own stencil test") {
  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  glStencilFunc(GL_ALWAYS, 3, 0xFF);
  glStencilFuncSeparate(GL_BACK, GL_ALWAYS, 5, 0xFF);
  glRecti(0, 0, 1, 8);
  glRecti(2, 0, 1, 8);
  CHECK(read_bytes(0, 0, 3, GL_STENCIL_INDEX, 3) == Bytes{3, 5, 0});
}

}  // namespace rc::egl_test
