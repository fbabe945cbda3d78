#pragma once

#define GL_GLEXT_PROTOTYPES

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

#include "gl_driver/osmesa/osmesa.h"
#include "images/image.h"

namespace rc::test {

inline constexpr Rgba8 red{255, 0, 0, 255};
inline constexpr Rgba8 green{0, 255, 0, 255};
inline constexpr Rgba8 blue{0, 0, 255, 255};
inline constexpr Rgba8 white{255};
inline constexpr Rgba8 blank{0};

// A current context with every buffer, cleared, whose object coordinates are pixels.
class Canvas {
 public:
  explicit Canvas(int side = 16, const Canvas* share = nullptr)
      : Canvas(OSMesaCreateContextExt(OSMESA_RGBA, 24, 8, 16, share ? share->context_ : nullptr),
               side) {
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, side, 0, side, -1, 1);
    glMatrixMode(GL_MODELVIEW);
  }

  // It has no matrices.
  static Canvas core(int side = 16) {
    const std::array attributes{OSMESA_DEPTH_BITS,
                                24,
                                OSMESA_PROFILE,
                                OSMESA_CORE_PROFILE,
                                OSMESA_CONTEXT_MAJOR_VERSION,
                                3,
                                OSMESA_CONTEXT_MINOR_VERSION,
                                3,
                                0};
    return {OSMesaCreateContextAttribs(attributes.data(), nullptr), side};
  }

  ~Canvas() { OSMesaDestroyContext(context_); }
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  void make_current() {
    if (!OSMesaMakeCurrent(context_, pixels_.data(), GL_UNSIGNED_BYTE, side_, side_)) {
      throw std::runtime_error("no context");
    }
  }
  static void clear() {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  }

  // Rows run from the bottom.
  const std::vector<Rgba8>& pixels() {
    glFinish();
    return pixels_;
  }
  Rgba8 at(int x, int y) { return pixels()[y * side_ + x]; }
  std::ptrdiff_t count(Rgba8 color) { return std::ranges::count(pixels(), color); }

  // What `draw` makes of a cleared canvas.
  template <class Draw>
  std::vector<Rgba8> picture(const Draw& draw) {
    clear();
    draw();
    return pixels();
  }

 private:
  Canvas(OSMesaContext context, int side) : side_(side), pixels_(side * side), context_(context) {
    make_current();
    clear();
  }

  int side_;
  std::vector<Rgba8> pixels_;
  OSMesaContext context_;
};

inline GLint get_integer(GLenum name) {
  std::array<GLint, 16> values{};
  glGetIntegerv(name, values.data());
  return values[0];
}

inline vec4 get_vector(GLenum name) {
  vec4 values(0);
  glGetFloatv(name, &values.x);
  return values;
}

}  // namespace rc::test
