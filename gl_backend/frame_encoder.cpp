#include "gl_backend/frame_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/errors.h"

namespace rc::gl {
namespace {

using Target = Framebuffers::Target;

bool fits_window(const RenderPass& pass) {
  return pass.samples == 1 && !pass.color.buffer && !pass.depth.buffer && !pass.stencil.buffer;
}

Clear first_clear(const RenderPass& pass) {
  Clear clear;
  if (!pass.color.is_loaded()) clear.color = pass.color.clear_value;
  if (!pass.depth.is_loaded()) clear.depth = pass.depth.clear_value;
  if (!pass.stencil.is_loaded()) clear.stencil = pass.stencil.clear_value;
  return clear;
}

// Rows from the top.
template <class Pixel, class Convert, class Value>
void convert_rows(const std::vector<Pixel>& pixels, ivec2 size, Convert convert,
                  LargeVector<Value>& values) {
  values.resize(pixels.size());
  auto out = values.begin();
  for (auto row = pixels.end(); row != pixels.begin(); row -= size.x) {
    out = std::transform(row - size.x, row, out, convert);
  }
}

class FrameEncoder {
 public:
  FrameEncoder(const Api& api, Objects& objects, int unit_count, float lod_bias)
      : gl(api), framebuffers_(objects.framebuffers), draws_(api, objects, unit_count, lod_bias) {}

  void draw_colors(const RenderPass& pass, bool is_last) {
    if (pass.samples > 1 && pass.mirrors_samples) {
      throw BackendError("the OpenGL backends cannot mirror the pattern of samples");
    }
    const Target target = is_last && fits_window(pass) ? Target::window : Target::offscreen;
    draws_.between_passes();
    framebuffers_.begin(pass, target);
    Clear clear = first_clear(pass);
    if (!is_last && !pass.color.buffer) clear.color.reset();
    draws_.clear(clear);
    gl.check("starting a pass");
    draw_all(pass, nullptr);
    draws_.between_passes();
    framebuffers_.store(pass);
    if (is_last && target != Target::window) framebuffers_.show_in_window(pass.size);
    gl.check("ending a pass");
  }

  // The pass is drawn once more for these: fixed function has one output, and the window one
  // buffer.
  void draw_surfaces(const RenderPass& pass, const Surfaces& surfaces, Framebuffer& output) {
    gl.require(Feature::float_buffers);
    draws_.between_passes();
    framebuffers_.begin(pass, Target::surfaces);
    constexpr std::array<GLenum, 3> outputs{GL_COLOR_ATTACHMENT0, Framebuffers::normal_and_depth,
                                            Framebuffers::id};
    gl.DrawBuffers(outputs.size(), outputs.data());
    Clear clear = first_clear(pass);
    clear.color = Rgba8(0);
    draws_.clear(clear);
    draw_all(pass, &surfaces);

    if (surfaces.depth || surfaces.normals) {
      const auto pixels = read<vec4>(Framebuffers::normal_and_depth, GL_FLOAT, pass.size);
      const auto depth = [](const vec4& pixel) { return pixel.w; };
      const auto normal = [](const vec4& pixel) { return vec3(pixel); };
      if (surfaces.depth) convert_rows(pixels, pass.size, depth, output.depth);
      if (surfaces.normals) convert_rows(pixels, pass.size, normal, output.normals);
    }
    if (surfaces.ids) {
      const auto id = [](Rgba8 bytes) { return bytes.r | bytes.g << 8 | bytes.b << 16; };
      convert_rows(read<Rgba8>(Framebuffers::id, GL_UNSIGNED_BYTE, pass.size), pass.size, id,
                   output.ids);
    }
    gl.check("reading depth, normals and ids");
  }

 private:
  void draw_all(const RenderPass& pass, const Surfaces* surfaces) {
    draws_.begin_draws(pass);
    auto next_clear = pass.clears.begin();
    for (std::size_t i = 0;; ++i) {
      for (; next_clear != pass.clears.end() && next_clear->draws_before <= i; ++next_clear) {
        Clear clear = *next_clear;
        if (surfaces != nullptr) clear.color.reset();
        draws_.clear(clear);
      }
      if (i == pass.draws.size()) return;
      try {
        draws_.draw(pass.draws[i], pass.size, surfaces);
      } catch (const BackendError& error) {
        throw BackendError(fmt::format("{}: {}", pass.draws[i].label, error.what()));
      }
    }
  }

  template <class Pixel>
  std::vector<Pixel> read(GLenum attachment, GLenum type, ivec2 size) {
    std::vector<Pixel> pixels(static_cast<std::size_t>(size.x) * size.y);
    framebuffers_.read_from_target(attachment);
    gl.ReadPixels(0, 0, size.x, size.y, GL_RGBA, type, pixels.data());
    return pixels;
  }

  const Api& gl;
  Framebuffers& framebuffers_;
  DrawEncoder draws_;
};

}  // namespace

void encode_frame(const Api& gl, Objects& objects, int unit_count, const Frame& frame,
                  Framebuffer& output) {
  objects.framebuffers.drop_dead();
  objects.textures.drop_dead();
  objects.vertex_buffers.drop_dead();
  output.depth.clear();
  output.normals.clear();
  output.ids.clear();
  FrameEncoder encoder(gl, objects, unit_count, frame.lod_bias);
  for (const RenderPass& pass : frame.passes) {
    // First, while what the pass loads is as it was.
    if (pass.surfaces) encoder.draw_surfaces(pass, *pass.surfaces, output);
    const bool is_last = &pass == &frame.passes.back();
    const bool leaves_something =
        is_last || pass.color.is_stored() || pass.depth.is_stored() || pass.stencil.is_stored();
    const auto counts = [](const Draw& draw) { return draw.samples_passed != nullptr; };
    if (leaves_something || std::ranges::any_of(pass.draws, counts)) {
      encoder.draw_colors(pass, is_last);
    }
  }
  objects.framebuffers.bind_window();
}

}  // namespace rc::gl
