#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {
namespace {

// It is left bound and enabled.
void attach_texture(GLenum attachment, GLenum format) {
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, format, 8, 8, 0, format, GL_FLOAT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, 1, 0);
  glEnable(GL_TEXTURE_2D);
}

}  // namespace

TEST_CASE_METHOD(Pbuffer, "a framebuffer's status says what it lacks") {
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  const auto status = [] { return glCheckFramebufferStatus(GL_FRAMEBUFFER); };
  CHECK(status() == GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
  attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_RGBA8, 8);
  CHECK(status() == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
  attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, 8);
  CHECK(status() == GL_FRAMEBUFFER_COMPLETE);
  attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 8, 2);
  CHECK(status() == GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE);
  fill_column(0);
  CHECK(glGetError() == GL_INVALID_FRAMEBUFFER_OPERATION);
  attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 8);
  CHECK(status() == GL_FRAMEBUFFER_COMPLETE);
}

TEST_CASE_METHOD(Pbuffer, "a texture is sampled as it was last drawn into") {
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  attach_texture(GL_COLOR_ATTACHMENT0, GL_RGB);
  for (const GLubyte x : {0, 1, 2}) {
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    clear_to({static_cast<GLubyte>(10 + x), 0, 0, 0});
    CHECK(pixel_at(0, 0)[3] == 255);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    fill_column(x);
  }
  CHECK(reds_in_row(0) == Bytes{10, 11, 12, 0, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "a shadow map can be drawn and used twice before anything is read") {
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  attach_texture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
  glTexCoord3f(0.5F, 0.5F, 0.5F);
  for (const int x : {0, 1}) {
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glClearDepth(x == 0 ? 0.6 : 0.4);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    fill_column(x);
  }
  CHECK(reds_in_row(0) == Bytes{255, 0, 0, 0, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "attachments of unequal sizes are drawn into where they overlap") {
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 8);
  clear_to({1, 0, 0, 0});
  attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 3);
  glRecti(1, 0, 8, 8);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
  fill_column(7);
  CHECK(reds_in_row(0) == Bytes{1, 255, 255, 1, 1, 1, 1, 255});
}

TEST_CASE_METHOD(Pbuffer, "only a blit reads a framebuffer object that has samples") {
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 8, 4);
  attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 8, 4);
  glEnable(GL_DEPTH_TEST);
  glTranslatef(0, 0, 0.25F);
  glRectf(0, 0, 1.5F, 8);
  pixel_at(0, 0);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_FLOAT, nullptr);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 8, 8);
  CHECK(glGetError() == GL_INVALID_OPERATION);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, 8, 8, 0, 0, 4, 4, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glBlitFramebuffer(0, 0, 8, 8, 0, 0, 8, 8, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  CHECK(reds_in_row(0) == Bytes{255, 128, 0, 0, 0, 0, 0, 0});
  CHECK(depth_at(0, 0) == Approx(0.25));
}

TEST_CASE("smoothing changes a point only without multisampling") {
  const Pbuffer pbuffer(4);
  const auto top_row = [](bool is_smooth) {
    (is_smooth ? glEnable : glDisable)(GL_POINT_SMOOTH);
    clear_to({0, 0, 0, 0});
    glPointSize(5);
    glBegin(GL_POINTS);
    glVertex2f(4, 4.5F);
    glEnd();
    return read_bytes(0, 6, Pbuffer::side, GL_ALPHA, Pbuffer::side);
  };
  CHECK(top_row(true) == Bytes{0, 128, 255, 255, 255, 255, 128, 0});
  glDisable(GL_MULTISAMPLE);
  CHECK(top_row(true) != top_row(false));
}

TEST_CASE_METHOD(Pbuffer, "a blit scales, mirrors and filters, inside the scissor box") {
  const GLubyte reds[] = {0, 100, 200};
  glDrawPixels(3, 1, GL_RED, GL_UNSIGNED_BYTE, reds);
  glEnable(GL_SCISSOR_TEST);
  glScissor(1, 0, 8, 8);
  glBlitFramebuffer(0, 0, 3, 1, 6, 1, 0, 2, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBlitFramebuffer(0, 0, 2, 1, 0, 2, 4, 3, GL_COLOR_BUFFER_BIT, GL_LINEAR);
  CHECK(reds_in_row(1) == Bytes{0, 200, 100, 100, 0, 0, 0, 0});
  CHECK(reds_in_row(2) == Bytes{0, 25, 75, 125, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "the accumulation buffer sums pictures, and returns through the mask") {
  clear_to({100, 100, 0, 0});
  glAccum(GL_LOAD, 0.25F);
  clear_to({200, 7, 0, 0});
  glAccum(GL_ACCUM, 0.5F);
  glAccum(GL_MULT, 0.5F);
  glAccum(GL_ADD, 0.1F);
  glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
  glAccum(GL_RETURN, 2);
  CHECK(pixel_at(3, 3) == Bytes{176, 7, 51, 0});
}

TEST_CASE_METHOD(Pbuffer, "selection leaves the accumulation buffer and the picture alone") {
  clear_to({100, 0, 0, 0});
  glAccum(GL_LOAD, 1);
  clear_to({7, 0, 0, 0});

  glSelectBuffer(0, nullptr);
  glRenderMode(GL_SELECT);
  glAccum(GL_RETURN, 1);
  glClear(GL_ACCUM_BUFFER_BIT);
  glAccum(GL_ADD, 0.2F);
  glRenderMode(GL_RENDER);
  CHECK(pixel_at(0, 0) == Bytes{7, 0, 0, 0});
  glAccum(GL_RETURN, 1);
  CHECK(pixel_at(0, 0) == Bytes{100, 0, 0, 0});
}

}  // namespace rc::egl_test
