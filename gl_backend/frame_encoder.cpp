#include "gl_backend/frame_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "frame/render_pass.h"
#include "gl_backend/readback.h"

namespace rc::gl {
namespace {

using Target = Framebuffers::Target;

bool fits_window(const RenderPass& pass) {
  return pass.samples == 1 && !pass.colors[0].buffer && !pass.depth.buffer && !pass.stencil.buffer;
}

Clear first_clear(const RenderPass& pass) {
  Clear clear;
  if (!pass.colors[0].is_loaded()) clear.color = pass.colors[0].clear_value;
  if (!pass.depth.is_loaded()) clear.depth = pass.depth.clear_value;
  if (!pass.stencil.is_loaded()) clear.stencil = pass.stencil.clear_value;
  return clear;
}

bool leaves_something(const RenderPass& pass) {
  const auto counts = [](const Draw& draw) { return draw.samples_passed != nullptr; };
  return pass.colors[0].is_stored() || pass.depth.is_stored() || pass.stencil.is_stored() ||
         std::ranges::any_of(pass.draws, counts);
}

class FrameEncoder {
 public:
  FrameEncoder(const Api& api, Objects& objects, int unit_count, float lod_bias,
               Framebuffer& output)
      : gl(api),
        framebuffers_(objects.framebuffers),
        draws_(api, objects, unit_count, lod_bias),
        output_(output) {}

  void encode(const RenderPass& pass, bool is_last) {
    if (pass.colors.size() > 1 || format_of(pass.colors[0]) != BufferFormat::rgba8) {
      throw BackendError("the OpenGL backends draw into one colour attachment, in rgba8");
    }
    const bool keeps_colors = is_last || leaves_something(pass);
    if (pass.gbuffer && keeps_colors && can_draw_both(pass)) {
      return draw_colors(pass, is_last, Outputs::both);
    }
    // First, while what the pass loads is as it was.
    if (pass.gbuffer) draw_gbuffer(gbuffer_alone(pass));
    if (keeps_colors) draw_colors(pass, is_last, Outputs::colors);
  }

 private:
  // OpenGL has one depth buffer and no sample to add at a pixel's centre. Only a flipped
  // framebuffer object is sure to have the window's colours.
  bool can_draw_both(const RenderPass& pass) const {
    return gl.has(Feature::flipped_framebuffers) && !tests_gbuffer_apart(pass) &&
           pass.clears.empty() && std::ranges::all_of(pass.draws, can_write_both);
  }

  void draw_colors(const RenderPass& pass, bool is_last, Outputs outputs) {
    if (pass.samples > 1 && pass.mirrors_samples) {
      throw BackendError("the OpenGL backends cannot mirror the pattern of samples");
    }
    Target target = is_last && fits_window(pass) ? Target::window : Target::offscreen;
    if (outputs == Outputs::both) target = Target::with_gbuffer;
    Clear clear = first_clear(pass);
    if (!is_last && !pass.colors[0].buffer) clear.color.reset();
    begin(pass, target, clear);
    draw_all(pass, outputs);
    if (outputs == Outputs::both) read_gbuffer(gl, framebuffers_, pass, output_);
    framebuffers_.store(pass);
    if (is_last && target != Target::window) framebuffers_.show_in_window(pass.size);
    gl.check("ending a pass");
  }

  void draw_gbuffer(const RenderPass& pass) {
    begin(pass, Target::gbuffer_only, first_clear(pass));
    draw_all(pass, Outputs::gbuffer);
    read_gbuffer(gl, framebuffers_, pass, output_);
  }

  void begin(const RenderPass& pass, Target target, const Clear& clear) {
    draws_.between_passes();
    framebuffers_.begin(pass, target);
    draws_.clear(clear);
    if (target == Target::with_gbuffer || target == Target::gbuffer_only) {
      const std::array<GLenum, 3> buffers{GL_NONE, Framebuffers::normal_and_depth,
                                          Framebuffers::id};
      gl.DrawBuffers(buffers.size(), buffers.data());
      draws_.clear({.color = Rgba8(0)});
      Framebuffers::draw_gbuffer_from(gl, 1);
    }
    gl.check("starting a pass");
  }

  void draw_all(const RenderPass& pass, Outputs outputs) {
    draws_.begin_draws(pass, outputs);
    auto next_clear = pass.clears.begin();
    for (std::size_t i = 0;; ++i) {
      for (; next_clear != pass.clears.end() && next_clear->draws_before <= i; ++next_clear) {
        Clear clear = *next_clear;
        if (outputs == Outputs::gbuffer) clear.color.reset();
        draws_.clear(clear);
      }
      if (i == pass.draws.size()) break;
      try {
        draws_.draw(pass.draws[i]);
      } catch (const BackendError& error) {
        throw BackendError(fmt::format("{}: {}", pass.draws[i].label, error.what()));
      }
    }
    draws_.between_passes();
  }

  const Api& gl;
  Framebuffers& framebuffers_;
  DrawEncoder draws_;
  Framebuffer& output_;
};

}  // namespace

void encode_frame(const Api& gl, Objects& objects, int unit_count, const Frame& frame,
                  Framebuffer& output) {
  objects.framebuffers.drop_dead();
  objects.textures.drop_dead();
  objects.vertex_buffers.drop_dead();
  objects.programs.drop_dead();
  if (!frame.has_gbuffer()) output.drop_gbuffer();
  FrameEncoder encoder(gl, objects, unit_count, frame.lod_bias, output);
  for (const RenderPass& pass : frame.passes) encoder.encode(pass, &pass == &frame.passes.back());
  objects.framebuffers.bind_window();
}

}  // namespace rc::gl
