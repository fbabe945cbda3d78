#include <climits>
#include <cmath>

#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {

TEST_CASE_METHOD(Pbuffer, "packed types put their fields where the specification does") {
  const auto round_trip = [](GLenum format, GLenum type, auto word, const Bytes& expected) {
    CAPTURE(format, type);
    glDrawPixels(1, 1, format, type, &word);
    CHECK(pixel_at(0, 0) == expected);
    decltype(word) read = 0;
    glReadPixels(0, 0, 1, 1, format, type, &read);
    CHECK(read == word);
  };
  round_trip(GL_RGB, GL_UNSIGNED_BYTE_3_3_2, GLubyte{0b111'000'01}, {255, 0, 85, 255});
  round_trip(GL_RGB, GL_UNSIGNED_BYTE_2_3_3_REV, GLubyte{0b01'000'111}, {255, 0, 85, 255});
  round_trip(GL_RGB, GL_UNSIGNED_SHORT_5_6_5, GLushort{0x07E0}, {0, 255, 0, 255});
  round_trip(GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4, GLushort{0x1234}, {51, 34, 17, 68});
  round_trip(GL_RGBA, GL_UNSIGNED_SHORT_1_5_5_5_REV, GLushort{0x801F}, {255, 0, 0, 255});
  round_trip(GL_ABGR_EXT, GL_UNSIGNED_INT_8_8_8_8, 0x01020304U, {4, 3, 2, 1});
  round_trip(GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 0x400003FFU, {255, 0, 0, 85});
  glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
  glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
  round_trip(GL_RGB, GL_UNSIGNED_SHORT_5_6_5, GLushort{0x00F8}, {255, 0, 0, 255});
}

TEST_CASE_METHOD(Pbuffer, "reading writes only the bytes of pixels inside the framebuffer") {
  clear_to({1, 2, 3, 4});
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glPixelStorei(GL_PACK_ROW_LENGTH, 3);
  glPixelStorei(GL_PACK_SKIP_PIXELS, 1);
  std::vector<GLubyte> bytes(24, 9);
  glReadPixels(-1, 0, 2, 2, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
  CHECK(Bytes(bytes.begin(), bytes.end()) ==
        Bytes{9, 9, 9, 9, 9, 9, 1, 2, 3, 9, 9, 9, 9, 9, 9, 9, 9, 9, 1, 2, 3, 9, 9, 9});
}

TEST_CASE_METHOD(Pbuffer, "luminance is read as the sum of the colours, after scale and bias") {
  clear_to({10, 20, 30, 255});
  glPixelTransferf(GL_RED_SCALE, 3);
  glPixelTransferf(GL_BLUE_BIAS, 0.2F);
  CHECK(read_bytes(0, 0, 1, GL_LUMINANCE, 1) == Bytes{30 + 20 + 81});
}

TEST_CASE_METHOD(Pbuffer, "colour indices are shifted, and looked up in the pixel maps") {
  const GLfloat reds[] = {0, 0.2F, 0.4F, 1};
  glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 4, reds);
  glPixelTransferi(GL_INDEX_SHIFT, -1);
  const GLubyte indices[] = {2, 5, 6, 10};
  glDrawPixels(4, 1, GL_COLOR_INDEX, GL_UNSIGNED_BYTE, indices);
  CHECK(reds_in_row(0) == Bytes{51, 102, 255, 51, 0, 0, 0, 0});
  glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 3, reds);
  CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE_METHOD(Pbuffer, "a negative zoom mirrors an image about the raster position") {
  const GLubyte reds[] = {10, 20, 30};
  glWindowPos2i(5, 0);
  glPixelZoom(-2, 1);
  glDrawPixels(3, 1, GL_RED, GL_UNSIGNED_BYTE, reds);
  CHECK(reds_in_row(0) == Bytes{30, 20, 20, 10, 10, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "drawn pixels are textured, tested and blended") {
  const Texel half{51, 255, 255, 255};
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &half);
  clear_to({5, 0, 0, 0});
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glEnable(GL_ALPHA_TEST);
  glAlphaFunc(GL_GREATER, 0.5F);
  const Texel pixels[] = {{100, 0, 0, 255}, {100, 0, 0, 0}, {200, 0, 0, 255}};
  glDrawPixels(3, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  CHECK(reds_in_row(0) == Bytes{25, 5, 45, 5, 5, 5, 5, 5});
}

TEST_CASE_METHOD(Pbuffer, "drawn depths meet the depth test, and stencils the write mask") {
  glEnable(GL_DEPTH_TEST);
  glClearDepth(0.5);
  glClearStencil(0xA0);
  glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  const GLfloat depths[] = {0.25F, 0.75F};
  glDrawPixels(2, 1, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
  CHECK(reds_in_row(0) == Bytes{255, 0, 0, 0, 0, 0, 0, 0});
  CHECK(depth_at(0, 0) == Approx(0.25));
  CHECK(depth_at(1, 0) == Approx(0.5));

  const GLushort stencil = 0x155;
  glStencilMask(0x0F);
  glDrawPixels(1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_SHORT, &stencil);
  CHECK(read_bytes(0, 0, 2, GL_STENCIL_INDEX, 2) == Bytes{0xA5, 0xA0});
}

TEST_CASE_METHOD(Pbuffer, "copied pixels may overlap their source") {
  const GLubyte reds[] = {1, 2, 3, 4};
  glDrawPixels(4, 1, GL_RED, GL_UNSIGNED_BYTE, reds);
  glWindowPos2i(2, 0);
  glCopyPixels(0, 0, 4, 1, GL_COLOR);
  CHECK(reds_in_row(0) == Bytes{1, 2, 1, 2, 3, 4, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "a display list keeps a bitmap as it was unpacked") {
  GLubyte bits = 0b1010;
  glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
  glNewList(1, GL_COMPILE);
  glBitmap(3, 1, 0, 0, 4, 0, &bits);
  glEndList();
  bits = 0;
  glPixelStorei(GL_UNPACK_LSB_FIRST, GL_FALSE);
  glCallList(1);
  glCallList(1);
  CHECK(reds_in_row(0) == Bytes{255, 0, 255, 0, 255, 0, 255, 0});
}

TEST_CASE_METHOD(Pbuffer, "pixels go through buffer objects, within their bounds") {
  clear_to({1, 2, 3, 4});
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 1);
  glBufferData(GL_PIXEL_PACK_BUFFER, 8, nullptr, GL_STREAM_READ);
  glReadPixels(0, 0, 2, 1, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
  glReadPixels(0, 0, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
  glDrawPixels(2, 1, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  CHECK(pixel_at(1, 0) == Bytes{3, 2, 1, 4});
}

TEST_CASE_METHOD(Pbuffer, "pixel rectangles that are far outside change nothing") {
  const Texel white{255, 255, 255, 255};
  glCopyPixels(INT_MAX, INT_MIN, INT_MAX, INT_MAX, GL_COLOR);
  glBitmap(1, 1, 1e30F, NAN, 0, 0, white.data());
  for (const float zoom : {0.0F, -1e30F, NAN}) {
    glPixelZoom(zoom, zoom);
    glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &white);
  }
  glBlitFramebuffer(INT_MIN, INT_MIN, INT_MAX, INT_MAX, INT_MAX, 0, INT_MIN, 8, GL_COLOR_BUFFER_BIT,
                    GL_LINEAR);
  CHECK(reds_in_row(0) == Bytes(side, 0));
}

}  // namespace rc::egl_test
