// Small changes to textures that are large enough to be changed in place.
#include <algorithm>
#include <random>
#include <thread>

#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {
namespace {

struct UpdatedTexture {
  GLenum target;
  GLenum format;
  GLenum wrap;
  std::array<int, 3> size;
  bool is_drawn_into = false;
};

std::vector<GLubyte> random_texels(std::mt19937& random, int count) {
  std::vector<GLubyte> bytes(4 * static_cast<std::size_t>(count));
  for (GLubyte& byte : bytes) byte = random();
  return bytes;
}

void define_random(const UpdatedTexture& t, std::mt19937& random) {
  const auto [width, height, depth] = t.size;
  for (int face = 0; face < (t.target == GL_TEXTURE_CUBE_MAP ? 6 : 1); ++face) {
    const auto bytes = random_texels(random, width * height * depth);
    if (t.target == GL_TEXTURE_3D) {
      glTexImage3D(t.target, 0, t.format, width, height, depth, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   bytes.data());
    } else {
      glTexImage2D(t.target == GL_TEXTURE_2D ? t.target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0,
                   t.format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    }
  }
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    glTexParameteri(t.target, axis, t.wrap);
  }
  glTexParameteri(t.target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

// Most are on an edge, or next to one.
void update_at_random(const UpdatedTexture& t, std::mt19937& random) {
  const int width = 1 + random() % 5, height = 1 + random() % 5;
  const auto place = [&](int room) {
    return std::array<int, 5>{0, 1, room - 1, room,
                              static_cast<int>(random() % room)}[random() % 5];
  };
  const int x = place(t.size[0] - width), y = place(t.size[1] - height);
  const auto bytes = random_texels(random, width * height);
  if (t.target == GL_TEXTURE_3D) {
    glTexSubImage3D(t.target, 0, x, y, random() % t.size[2], width, height, 1, GL_RGBA,
                    GL_UNSIGNED_BYTE, bytes.data());
  } else {
    glTexSubImage2D(
        t.target == GL_TEXTURE_2D ? t.target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + random() % 6, 0, x,
        y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
  }
}

// Pictures of each of a cube's faces, or of six planes of another texture, to just past the edges.
void append_views(GLenum target, int side, std::vector<GLubyte>& pictures) {
  for (int view = 0; view < 6; ++view) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int corner = 0; corner < 4; ++corner) {
      const float s = corner % 2 == 0 ? -1.02F : 1.02F, t = corner < 2 ? -1.02F : 1.02F;
      std::array<float, 3> at{(s + 1) / 2, (t + 1) / 2, view / 5.0F};
      if (target == GL_TEXTURE_CUBE_MAP) {
        at = {view % 2 == 0 ? 1.0F : -1.0F, s, t};
        std::rotate(at.begin(), at.begin() + view / 2, at.end());
      }
      glTexCoord3fv(at.data());
      glVertex2i(corner % 2 * Pbuffer::side, corner / 2 * Pbuffer::side);
    }
    glEnd();
    const std::size_t first = pictures.size();
    pictures.resize(first + std::size_t{4} * side * side);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, &pictures[first]);
    if (target == GL_TEXTURE_2D) break;
  }
}

// Of 256x256 texels, with a draw sampling only the one in the middle.
void bind_atlas(GLubyte red) {
  const std::vector<GLubyte> reds(256 * 256, red);
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 256, 256, 0, GL_RED, GL_UNSIGNED_BYTE, reds.data());
  glEnable(GL_TEXTURE_2D);
  glTexCoord2f(0.501F, 0.501F);
}

void set_middle_texel(GLubyte red) {
  glTexSubImage2D(GL_TEXTURE_2D, 0, 128, 128, 1, 1, GL_RED, GL_UNSIGNED_BYTE, &red);
}

}  // namespace

TEST_CASE_METHOD(Pbuffer, "a texture changed between draws looks as if it had been given whole") {
  const UpdatedTexture t = GENERATE(values<UpdatedTexture>({
      {GL_TEXTURE_2D, GL_RGBA, GL_REPEAT, {144, 128, 1}},
      {GL_TEXTURE_2D, GL_LUMINANCE, GL_CLAMP, {151, 127, 1}},
      {GL_TEXTURE_2D, GL_SRGB8_ALPHA8, GL_MIRRORED_REPEAT, {150, 130, 1}},
      {GL_TEXTURE_2D, GL_RGB, GL_REPEAT, {144, 128, 1}, true},
      {GL_TEXTURE_3D, GL_RGBA, GL_REPEAT, {64, 70, 5}},
      {GL_TEXTURE_3D, GL_RGBA, GL_CLAMP_TO_BORDER, {80, 64, 4}},
      {GL_TEXTURE_CUBE_MAP, GL_RGBA, GL_CLAMP_TO_EDGE, {60, 60, 1}},
  }));
  CAPTURE(t.target, t.format, t.wrap);
  constexpr int picture_side = 160;
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glBindRenderbuffer(GL_RENDERBUFFER, 1);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, picture_side, picture_side);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 1);
  glViewport(0, 0, picture_side, picture_side);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glEnable(t.target);

  const auto pictures_after_updates = [&](bool draws_between) {
    const GLuint name = draws_between ? 1 : 2;
    std::mt19937 random(7);
    glBindTexture(t.target, name);
    define_random(t, random);
    if (t.is_drawn_into) {
      glBindFramebuffer(GL_FRAMEBUFFER, 2);
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, t.target, name, 0);
      clear_to({1, 2, 3, 4});
      glBindFramebuffer(GL_FRAMEBUFFER, 1);
    }
    for (int i = 0; i < 60; ++i) {
      if (draws_between) {
        glGenerateMipmap(t.target);
        fill_column(0);
      }
      update_at_random(t, random);
    }
    glGenerateMipmap(t.target);
    std::vector<GLubyte> pictures;
    for (const int level : {0, 1, 2, 3, 6}) {
      for (const GLenum limit : {GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LOD})
        glTexParameteri(t.target, limit, level);
      append_views(t.target, picture_side, pictures);
    }
    return pictures;
  };
  const std::vector<GLubyte> in_place = pictures_after_updates(true);
  CHECK((in_place == pictures_after_updates(false)));
  CHECK(std::ranges::count(in_place, 255) < std::ssize(in_place) / 2);  // they are textured
}

TEST_CASE_METHOD(Pbuffer, "generating mipmaps again replaces what was written to them") {
  const std::array<GLubyte, 16> greys{40, 40, 40, 40, 40, 40, 40, 40,
                                      40, 40, 40, 40, 40, 40, 40, 40};
  const GLubyte other = 200;
  glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 16, 0, GL_RED, GL_UNSIGNED_BYTE, greys.data());
  glGenerateMipmap(GL_TEXTURE_1D);
  glTexSubImage1D(GL_TEXTURE_1D, 1, 7, 1, GL_RED, GL_UNSIGNED_BYTE, &other);
  if (GENERATE(false, true)) {  // it spreads to the levels above
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_BASE_LEVEL, 1);
    glGenerateMipmap(GL_TEXTURE_1D);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_BASE_LEVEL, 0);
  }
  glGenerateMipmap(GL_TEXTURE_1D);
  for (int level = 1; level <= 4; ++level) {
    std::array<GLubyte, 16> reds = greys;
    glGetTexImage(GL_TEXTURE_1D, level, GL_RED, GL_UNSIGNED_BYTE, reds.data());
    CHECK(reds == greys);
  }
}

TEST_CASE_METHOD(Pbuffer, "queued draws keep the texels of an atlas that changes after them") {
  bind_atlas(10);
  for (int x = 0; x < side; ++x) {
    fill_column(x);
    set_middle_texel(20 + x);
  }
  CHECK(reds_in_row(0) == Bytes{10, 20, 21, 22, 23, 24, 25, 26});
}

TEST_CASE_METHOD(Pbuffer, "a draw keeps the texels of an atlas that another context changes") {
  bind_atlas(10);
  fill_column(0);
  const EGLContext loader = eglCreateContext(display, config, context, nullptr);
  const auto change_from_loader = [&](GLubyte red) {
    std::thread([&] {
      eglBindAPI(EGL_OPENGL_API);
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, loader);
      glBindTexture(GL_TEXTURE_2D, 1);
      set_middle_texel(red);
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }).join();
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_2D, 1);
  };
  change_from_loader(20);
  fill_column(1);
  glFinish();
  change_from_loader(30);  // in place, since nothing is queued
  fill_column(2);
  CHECK(reds_in_row(0) == Bytes{10, 20, 30, 0, 0, 0, 0, 0});
}

}  // namespace rc::egl_test
