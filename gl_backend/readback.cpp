#include "gl_backend/readback.h"

#include <algorithm>

namespace rc::gl {
namespace {

// OpenGL's rows run from the bottom. A few at a time stay in the cache while they are converted.
template <class Pixel, class Use>
void for_each_row(const Api& gl, ivec2 size, GLenum type, const Use& use) {
  constexpr int strip_bytes = 256 << 10;
  const int strip = std::max<int>(strip_bytes / (size.x * sizeof(Pixel)), 1);
  LargeVector<Pixel> pixels(static_cast<std::size_t>(size.x) * strip);
  for (int bottom = 0; bottom < size.y; bottom += strip) {
    const int rows = std::min(strip, size.y - bottom);
    gl.ReadPixels(0, bottom, size.x, rows, GL_RGBA, type, pixels.data());
    for (std::size_t y = 0; y < static_cast<std::size_t>(rows); ++y) {
      use(&pixels[y * size.x], (size.y - 1 - bottom - y) * size.x);
    }
  }
}

}  // namespace

void read_gbuffer(const Api& gl, Framebuffers& framebuffers, const RenderPass& pass,
                  Framebuffer& output) {
  const GBuffer& gbuffer = *pass.gbuffer;
  const int width = pass.size.x;
  const std::size_t count = static_cast<std::size_t>(width) * pass.size.y;
  output.occupancy = {};
  output.depth.resize(gbuffer.depth ? count : 0);
  output.normals.resize(gbuffer.normals ? count : 0);
  output.ids.resize(gbuffer.ids ? count : 0);
  if (gbuffer.depth || gbuffer.normals) {
    framebuffers.read_from_target(Framebuffers::normal_and_depth);
    for_each_row<vec4>(gl, pass.size, GL_FLOAT, [&](const vec4* row, std::size_t first) {
      const auto depth = [](const vec4& pixel) { return pixel.w; };
      const auto normal = [](const vec4& pixel) { return vec3(pixel); };
      if (gbuffer.depth) std::transform(row, row + width, &output.depth[first], depth);
      if (gbuffer.normals) std::transform(row, row + width, &output.normals[first], normal);
    });
  }
  if (gbuffer.ids) {
    framebuffers.read_from_target(Framebuffers::id);
    for_each_row<std::uint32_t>(gl, pass.size, GL_UNSIGNED_INT_8_8_8_8_REV,
                                [&](const std::uint32_t* row, std::size_t first) {
                                  std::copy_n(row, width, &output.ids[first]);
                                });
  }
  gl.check("reading depth, normals and ids");
}

}  // namespace rc::gl
