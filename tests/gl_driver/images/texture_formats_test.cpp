#include <cstdlib>

#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {
namespace {

using Floats = std::vector<float>;

template <class Number>
std::vector<Number> image_as(GLenum format, GLenum type, int count, int level = 0,
                             GLenum target = GL_TEXTURE_2D) {
  std::vector<Number> numbers(count);
  glGetTexImage(target, level, format, type, numbers.data());
  return numbers;
}

Bytes image_bytes(GLenum format, int count) {
  const auto bytes = image_as<GLubyte>(format, GL_UNSIGNED_BYTE, count);
  return {bytes.begin(), bytes.end()};
}

void filter_by(GLenum filter, GLenum target = GL_TEXTURE_2D) {
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
}

void draw_into(GLuint texture) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

}  // namespace

TEST_CASE_METHOD(Pbuffer, "each internal format has its own range and precision") {
  const auto [format, kept] = GENERATE(table<GLenum, Floats>({
      {GL_RGBA32F, {0.1F, -0.75F, 1000.25F, 0.5F}},
      {GL_RGB16F, {0x1.998p-4F, -0.75F, 1000, 1}},
      {GL_RG16, {6554 / 65535.0F, 0, 0, 1}},
      {GL_RG8_SNORM, {13 / 127.0F, -95 / 127.0F, 0, 1}},
      {GL_RGB10_A2, {102 / 1023.0F, 0, 1, 2 / 3.0F}},
      {GL_R11F_G11F_B10F, {0x1.98p-4F, 0, 1008, 1}},
      {GL_RGB9_E5, {0, 0, 1000, 1}},
      {GL_LUMINANCE_ALPHA32F_ARB, {0.1F, 0, 0, 0.5F}},
  }));
  const float color[] = {0.1F, -0.75F, 1000.25F, 0.5F};
  glTexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, GL_RGBA, GL_FLOAT, color);
  CHECK(image_as<float>(GL_RGBA, GL_FLOAT, 4) == kept);
}

TEST_CASE_METHOD(Pbuffer, "integers are held to the range of a format and of a type") {
  const GLint numbers[] = {-40'000, 300};
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16I, 1, 1, 0, GL_RG_INTEGER, GL_INT, numbers);
  CHECK(image_as<GLint>(GL_RGBA_INTEGER, GL_INT, 4) == std::vector{-32'768, 300, 0, 1});
  CHECK(image_as<GLubyte>(GL_RG_INTEGER, GL_UNSIGNED_BYTE, 2) == std::vector<GLubyte>{0, 255});
  image_as<float>(GL_RG, GL_FLOAT, 2);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(Pbuffer, "a texture's border is sampled, and shrinks with its mipmaps") {
  const GLubyte reds[] = {200, 10, 30, 100};
  glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 4, 1, GL_RED, GL_UNSIGNED_BYTE, reds);
  filter_by(GL_LINEAR, GL_TEXTURE_1D);
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, GL_CLAMP);
  glEnable(GL_TEXTURE_1D);
  glTexCoord1f(-1);
  fill_column(0);
  CHECK(pixel_at(0, 0)[0] == 105);
  glGenerateMipmap(GL_TEXTURE_1D);
  CHECK(image_as<GLubyte>(GL_RED, GL_UNSIGNED_BYTE, 3, 1, GL_TEXTURE_1D) ==
        std::vector<GLubyte>{200, 20, 100});
}

TEST_CASE_METHOD(Pbuffer, "mipmaps of sRGB are means of light, and an array's keep their layers") {
  const GLubyte reds[] = {0, 255, 40, 40};
  glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_SRGB8, 2, 2, 0, GL_RED, GL_UNSIGNED_BYTE, reds);
  glGenerateMipmap(GL_TEXTURE_1D_ARRAY);
  CHECK(image_as<GLubyte>(GL_RED, GL_UNSIGNED_BYTE, 2, 1, GL_TEXTURE_1D_ARRAY) ==
        std::vector<GLubyte>{188, 40});
}

TEST_CASE_METHOD(Pbuffer,
                 "a sampler object stands in for a texture's sampling, but not its swizzles") {
  const GLubyte texel[] = {10, 20};
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, 1, 1, 0, GL_RG, GL_UNSIGNED_BYTE, texel);
  const GLint swizzles[] = {GL_GREEN, GL_ONE, GL_RED, GL_ALPHA};
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, swizzles);
  GLuint sampler = 0;
  glGenSamplers(1, &sampler);
  const float border[] = {0.2F, 0.4F, 0.6F, 0.8F};
  glSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, border);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
  glEnable(GL_TEXTURE_2D);
  glTexCoord1f(5);
  fill_column(0);
  glBindSampler(0, sampler);
  fill_column(1);
  CHECK(pixel_at(0, 0) == Bytes{20, 255, 10, 255});
  CHECK(pixel_at(1, 0) == Bytes{102, 255, 51, 255});
}

TEST_CASE_METHOD(Pbuffer, "an immutable texture has all its levels, and takes no new image") {
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexStorage2D(GL_TEXTURE_2D, 2, GL_R32F, 4, 4);
  const float red = 0.6F;
  glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 1, 1, GL_RED, GL_FLOAT, &red);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 7);
  glTexCoord2f(0.25F, 0.25F);
  glEnable(GL_TEXTURE_2D);
  fill_column(0);
  CHECK(pixel_at(0, 0) == Bytes{153, 0, 0, 255});
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, &red);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(Pbuffer, "a maximum level that is lowered between draws takes effect") {
  for (const int level : {0, 1}) {
    const std::vector<GLubyte> bytes(4, 10 * (level + 1));
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGB, 2 >> level, 2 >> level, 0, GL_RED, GL_UNSIGNED_BYTE,
                 bytes.data());
  }
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, 5);
  glEnable(GL_TEXTURE_2D);
  fill_column(0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  fill_column(1);
  CHECK(reds_in_row(0) == Bytes{20, 10, 0, 0, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "bytes are read as floats that are exactly their 255ths") {
  clear_to({1, 128, 254, 7});
  const GLenum format = GENERATE(as<GLenum>(), GL_RGB, GL_RGBA);
  Floats found(8);
  glReadPixels(0, 0, 2, 1, format, GL_FLOAT, found.data());
  found.resize(4);
  CHECK(found ==
        Floats{1 / 255.0F, 128 / 255.0F, 254 / 255.0F, (format == GL_RGB ? 1 : 7) / 255.0F});
}

TEST_CASE_METHOD(Pbuffer, "floats are drawn into a float buffer, and read from it, as they are") {
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, 2, 1);
  draw_into(1);
  const Floats colors{0.1F, -2, 1e9F, 3, 4, 5, 6, 7};
  glWindowPos2i(0, 0);
  glDrawPixels(2, 1, GL_RGBA, GL_FLOAT, colors.data());
  Floats found(8);
  glReadPixels(0, 0, 2, 1, GL_RGBA, GL_FLOAT, found.data());
  CHECK(found == colors);
}

TEST_CASE_METHOD(Pbuffer, "each draw samples what had been drawn into a texture by then") {
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexStorage2D(GL_TEXTURE_2D, 1, GENERATE(as<GLenum>(), GL_RGBA8, GL_RGB16F), side, side);
  filter_by(GENERATE(as<GLenum>(), GL_NEAREST, GL_LINEAR));
  for (int x = 0; x < 3; ++x) {
    draw_into(1);
    glDisable(GL_TEXTURE_2D);
    glColor3ub(10 * (x + 1), 0, 0);
    glRecti(0, 0, side, side);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_TEXTURE_2D);
    glColor3ub(255, 255, 255);
    fill_column(x);
  }
  CHECK(reds_in_row(0) == Bytes{10, 20, 30, 0, 0, 0, 0, 0});
}

TEST_CASE_METHOD(Pbuffer, "OpenGL compresses an image, and gives the blocks that it samples") {
  const GLenum format = GENERATE(as<GLenum>(), GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
                                 GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
                                 GL_COMPRESSED_RG_RGTC2, GL_COMPRESSED_SIGNED_RED_RGTC1);
  const std::vector<GLubyte> reds{0, 85, 170, 255, 66, 66};
  glTexImage2D(GL_TEXTURE_2D, 0, format, 6, 1, 0, GL_RED, GL_UNSIGNED_BYTE, reds.data());
  const Bytes kept = image_bytes(GL_RED, 6);
  for (int x = 0; x < 6; ++x) CHECK(std::abs(kept[x] - reds[x]) <= (x % 3 == 0 ? 1 : 255 / 14));

  GLint size = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_COMPRESSED_IMAGE_SIZE, &size);
  std::vector<char> blocks(size);
  glGetCompressedTexImage(GL_TEXTURE_2D, 0, blocks.data());
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 6, 1, 0, size, blocks.data());
  CHECK(image_bytes(GL_RED, 6) == kept);
}

TEST_CASE_METHOD(Pbuffer, "each mode of ETC2 and EAC is decoded") {
  using Block = std::array<GLubyte, 8>;
  // Along the first row, the indices of colours are 0 to 3, and those of EAC 0, 3, 4 and 7.
  const auto [format, block, reds] = GENERATE(table<GLenum, Block, Bytes>({
      {GL_COMPRESSED_RGB8_ETC2,
       {0x4A, 0, 0, 0x04, 0x11, 0, 0x10, 0x10},
       {70, 76, 165, 153}},  // individual
      {GL_COMPRESSED_RGB8_ETC2,
       {0x87, 0, 0, 0x06, 0x11, 0, 0x10, 0x10},
       {134, 140, 118, 106}},  // differential
      {GL_COMPRESSED_RGB8_ETC2,
       {0xFB, 0, 0x50, 0x03, 0x11, 0, 0x10, 0x10},
       {255, 91, 85, 79}},  // T
      {GL_COMPRESSED_RGB8_ETC2,
       {0x40, 0xFB, 0x10, 0x02, 0x11, 0, 0x10, 0x10},
       {142, 130, 40, 28}},                                                          // H
      {GL_COMPRESSED_RGB8_ETC2, {0, 0, 0xFB, 0x7F, 0, 0, 0, 0}, {0, 64, 128, 191}},  // planar
      {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2,
       {0x87, 0, 0, 0x04, 0x11, 0, 0x10, 0x10},
       {132, 140, 0, 106}},
      {GL_COMPRESSED_R11_EAC, {100, 0x20, 0x00, 0x06, 0x00, 0x80, 0x0E, 0x00}, {94, 70, 104, 128}},
  }));
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, 1, 0, 8, block.data());
  CHECK(image_bytes(GL_RED, 4) == reds);
}

}  // namespace rc::egl_test
