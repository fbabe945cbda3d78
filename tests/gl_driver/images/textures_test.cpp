#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {
namespace {

void define_texel(GLenum format, const Texel& texel, int level = 0) {
  glTexImage2D(GL_TEXTURE_2D, level, format, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texel);
}

Bytes texels_of(GLenum target, int level, GLenum format, int count) {
  std::vector<GLubyte> bytes(count);
  glGetTexImage(target, level, format, GL_UNSIGNED_BYTE, bytes.data());
  return {bytes.begin(), bytes.end()};
}

GLint level_parameter(GLenum target, GLenum name) {
  GLint value = -1;
  glGetTexLevelParameteriv(target, 0, name, &value);
  return value;
}

}  // namespace

TEST_CASE_METHOD(Pbuffer, "each internal format keeps its own channels") {
  const auto [format, stored, drawn] = GENERATE(table<GLenum, Bytes, Bytes>({
      {GL_RGB5, {128, 20, 30, 255}, {128, 20, 30, 255}},
      {GL_ALPHA8, {0, 0, 0, 40}, {255, 255, 255, 40}},
      {2, {128, 0, 0, 40}, {128, 128, 128, 40}},
      {GL_COMPRESSED_INTENSITY, {128, 0, 0, 255}, {128, 128, 128, 128}},
      {GL_SRGB8_ALPHA8, {128, 20, 30, 40}, {55, 2, 3, 40}},
  }));
  define_texel(format, {128, 20, 30, 40});
  glEnable(GL_TEXTURE_2D);
  fill_column(0);
  CHECK(texels_of(GL_TEXTURE_2D, 0, GL_RGBA, 4) == stored);
  CHECK(pixel_at(0, 0) == drawn);
}

TEST_CASE_METHOD(Pbuffer, "a draw keeps the texels that it was given") {
  glEnable(GL_TEXTURE_2D);
  define_texel(GL_RGBA, {10, 0, 0, 0});
  fill_column(0);
  const GLubyte red = 20;
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED, GL_UNSIGNED_BYTE, &red);
  fill_column(1);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1);
  fill_column(2);
  define_texel(GL_RGBA, {30, 0, 0, 0});
  fill_column(3);
  CHECK(reds_in_row(0) == Bytes{10, 20, 10, 30, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "a texture is complete from its base level to its maximum level") {
  const GLubyte reds[] = {10, 10};
  glEnable(GL_TEXTURE_2D);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 1, 0, GL_RED, GL_UNSIGNED_BYTE, reds);
  fill_column(0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  fill_column(1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
  define_texel(GL_RGBA, {20, 0, 0, 0}, 1);
  fill_column(2);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
  fill_column(3);
  CHECK(reds_in_row(0) == Bytes{255, 10, 255, 20, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "generated mipmaps are means, across slices too") {
  const GLubyte reds[] = {0, 8, 16, 24, 32, 40, 48, 56};
  glTexParameteri(GL_TEXTURE_3D, GL_GENERATE_MIPMAP, GL_TRUE);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB, 2, 2, 2, 0, GL_RED, GL_UNSIGNED_BYTE, reds);
  CHECK(texels_of(GL_TEXTURE_3D, 1, GL_RED, 1) == Bytes{28});
}

TEST_CASE_METHOD(Pbuffer, "mipmaps of an odd size keep a thin line in the middle") {
  const GLubyte reds[] = {0, 0, 0, 200, 0, 0, 0};
  glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 7, 0, GL_RED, GL_UNSIGNED_BYTE, reds);
  glGenerateMipmap(GL_TEXTURE_1D);
  CHECK(texels_of(GL_TEXTURE_1D, 1, GL_RED, 3) == Bytes{0, 200, 0});
}

TEST_CASE_METHOD(Pbuffer, "a border counts in a texture's size and offsets") {
  const GLubyte reds[] = {1, 2, 3, 4};
  glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 4, 1, GL_RED, GL_UNSIGNED_BYTE, reds);
  glTexSubImage1D(GL_TEXTURE_1D, 0, -1, 2, GL_RED, GL_UNSIGNED_BYTE, reds + 2);
  CHECK(level_parameter(GL_TEXTURE_1D, GL_TEXTURE_WIDTH) == 4);
  const Bytes texels = texels_of(GL_TEXTURE_1D, 0, GL_RED, 4);
  CHECK(Bytes{texels[1], texels[2]} == Bytes{4, 3});
  glTexSubImage1D(GL_TEXTURE_1D, 0, 2, 2, GL_RED, GL_UNSIGNED_BYTE, reds);
  CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE_METHOD(Pbuffer, "a proxy tells whether a texture would fit") {
  for (const int width : {64, 2048, 4096}) {
    glTexImage3D(GL_PROXY_TEXTURE_3D, 0, GL_RGBA, width, width, width, 0, GL_RGBA, GL_FLOAT,
                 nullptr);
    CHECK(level_parameter(GL_PROXY_TEXTURE_3D, GL_TEXTURE_WIDTH) == (width == 64 ? 64 : 0));
  }
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 2048, 2048, 2048, 0, GL_RGBA, GL_FLOAT, nullptr);
  CHECK(glGetError() == GL_OUT_OF_MEMORY);
}

TEST_CASE_METHOD(Pbuffer, "crossbar sources name GL's units, whichever are enabled") {
  for (const int unit : {2, 5}) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, unit);
    define_texel(GL_RGB, {static_cast<GLubyte>(10 * unit), 0, 0, 0});
    glEnable(GL_TEXTURE_2D);
  }
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_SUBTRACT);
  glTexEnvi(GL_TEXTURE_ENV, GL_SRC1_RGB, GL_TEXTURE2);
  fill_column(0);
  glTexEnvi(GL_TEXTURE_ENV, GL_SRC1_RGB, GL_TEXTURE1);
  fill_column(1);
  CHECK(reds_in_row(0) == Bytes{30, 20, 0, 0, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "the texture attribute group has bindings and their parameters") {
  glBindTexture(GL_TEXTURE_2D, 7);
  glPushAttrib(GL_TEXTURE_BIT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
  glBindTexture(GL_TEXTURE_2D, 8);
  glPopAttrib();
  GLint value = 0;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &value);
  CHECK(value == 7);
  glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, &value);
  CHECK(value == GL_REPEAT);
}

}  // namespace rc::egl_test
