// An OpenGL program in the oldest style. It prints its renderer and the median time of a frame,
// which is either 5,000 small batches with state changes between, or 1,000 small updates of an
// atlas, each followed by a draw.
//
//   gl-program batches|atlas WIDTHxHEIGHT FRAMES PICTURE.png
#include <GL/osmesa.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "images/png.h"

namespace {

using namespace rc;

constexpr int columns = 100;
constexpr int rows = 50;
constexpr int atlas_side = 2048;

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

void draw_batches(int index, const std::array<GLuint, 4>& textures) {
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
}

using DrawFrame = std::function<void(int index)>;

DrawFrame prepare_batches() {
  for (const GLenum capability : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL}) {
    glEnable(capability);
  }
  glMatrixMode(GL_PROJECTION);
  glFrustum(-25, 25, -14, 14, 50, 200);
  glMatrixMode(GL_MODELVIEW);
  return [textures = make_textures()](int index) { draw_batches(index, textures); };
}

// As a cache of glyphs does.
void draw_glyphs(int index) {
  constexpr int side = 8;
  for (int i = 0; i < 1000; ++i) {
    std::array<Rgba8, side * side> glyph{};
    for (int k = 0; k < side * side; ++k) glyph[k] = Rgba8(i / 4, 4 * k, 20 * index, 255);
    const ivec2 cell(i % 40, i / 40);
    const ivec2 place = cell * 48;
    glTexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y, side, side, GL_RGBA, GL_UNSIGNED_BYTE,
                    glyph.data());
    glBegin(GL_QUADS);
    for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)}) {
      const vec2 uv = vec2(place + corner * side) / float{atlas_side};
      glTexCoord2f(uv.x, uv.y);
      glVertex2i(cell.x + corner.x, cell.y + corner.y);
    }
    glEnd();
  }
}

DrawFrame prepare_atlas() {
  const Image grey(ivec2(atlas_side), Rgba8(128));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas_side, atlas_side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               grey.pixels.data());
  glEnable(GL_TEXTURE_2D);
  glOrtho(0, 40, 0, 30, -1, 1);
  return draw_glyphs;
}

}  // namespace

int main(int argc, char** argv) try {
  ivec2 size;
  if (argc != 5 || std::sscanf(argv[2], "%dx%d", &size.x, &size.y) != 2) {
    throw std::runtime_error("usage: gl-program batches|atlas WIDTHxHEIGHT FRAMES PICTURE.png");
  }
  Image picture(size);
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr);
  OSMesaMakeCurrent(context, picture.pixels.data(), GL_UNSIGNED_BYTE, size.x, size.y);
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  const DrawFrame draw_frame =
      argv[1] == std::string_view("atlas") ? prepare_atlas() : prepare_batches();
  std::vector<double> times;
  for (int index = 0; index < std::stoi(argv[3]); ++index) {
    const auto start = std::chrono::steady_clock::now();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_frame(index);
    glFinish();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::ranges::sort(times);
  fmt::print("{}\n{:.2f} ms\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
             times.at(times.size() / 2));
  write_file(argv[4], encode_png(picture, PngChannels::rgb));
  OSMesaDestroyContext(context);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
