// An OpenGL program in the oldest style: 5,000 small batches a frame, with state changes between.
// It prints its renderer and the median time of a frame.
//
//   immediate-mode WIDTHxHEIGHT FRAMES PICTURE.png
#include <GL/osmesa.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <vector>

#include "base/files.h"
#include "images/png.h"

namespace {

using namespace rc;

constexpr int columns = 100;
constexpr int rows = 50;

std::array<GLuint, 4> make_textures() {
  std::array<GLuint, 4> names{};
  glGenTextures(names.size(), names.data());
  for (const GLuint name : names) {
    std::array<Rgba8, 32 * 32> texels{};
    for (int i = 0; i < 32 * 32; ++i) {
      texels[i] = to_rgba8({0.7 + 0.3 * sin_degrees(i % 32 * 11.25 * name), 0.8,
                            0.7 + 0.3 * cos_degrees((i >> 5) * 11.25), 1});
    }
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  }
  return names;
}

void draw_pyramid() {
  const std::array<vec2, 5> base{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}}};
  glBegin(GL_TRIANGLES);
  for (int side = 0; side < 4; ++side) {
    const vec2 outward = base[side] + base[side + 1];
    glNormal3f(0.577F * outward.x, 0.577F * outward.y, 0.577F);
    for (const vec3 corner : {vec3(base[side], 0), vec3(base[side + 1], 0), vec3(0, 0, 1)}) {
      glTexCoord2f(corner.x / 4, corner.y / 4);
      glVertex3f(corner.x, corner.y, corner.z);
    }
  }
  glEnd();
}

void draw_frame(int index, const std::array<GLuint, 4>& textures) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (int i = 0; i < columns * rows; ++i) {
    const vec2 cell = ivec2(i % columns, i / columns);
    (i % 3 == 0 ? glDisable : glEnable)(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, textures[i % 4]);
    glColor3f(cell.x / columns, cell.y / rows, 0.7F);
    glPushMatrix();
    glTranslatef(cell.x - columns / 2.0F, cell.y - rows / 2.0F, -100);
    glRotatef(static_cast<float>(3 * index + 7 * i), 0.2F, 0.3F, 1);
    draw_pyramid();
    glPopMatrix();
  }
  glFinish();
}

}  // namespace

int main(int argc, char** argv) try {
  ivec2 size;
  if (argc != 4 || std::sscanf(argv[1], "%dx%d", &size.x, &size.y) != 2) {
    throw std::runtime_error("usage: immediate-mode WIDTHxHEIGHT FRAMES PICTURE.png");
  }
  Image picture(size);
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr);
  OSMesaMakeCurrent(context, picture.pixels.data(), GL_UNSIGNED_BYTE, size.x, size.y);
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  for (const GLenum capability : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL})
    glEnable(capability);
  glMatrixMode(GL_PROJECTION);
  glFrustum(-25, 25, -14, 14, 50, 200);
  glMatrixMode(GL_MODELVIEW);
  const auto textures = make_textures();
  std::vector<double> times;
  for (int index = 0; index < std::stoi(argv[2]); ++index) {
    const auto start = std::chrono::steady_clock::now();
    draw_frame(index, textures);
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::ranges::sort(times);
  fmt::print("{}\n{:.2f} ms\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
             times.at(times.size() / 2));
  write_file(argv[3], encode_png(picture, PngChannels::rgb));
  OSMesaDestroyContext(context);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
