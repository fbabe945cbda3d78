// Turns draws and clears into GL calls, whatever framebuffer is bound.
#pragma once

#include "gl_backend/glsl/programs.h"
#include "gl_backend/glsl/user_uniforms.h"
#include "gl_backend/state/fragment_state.h"
#include "gl_backend/state/lighting_state.h"
#include "gl_backend/state/rasterization_state.h"
#include "gl_backend/state/texture_state.h"
#include "gl_backend/state/vertex_arrays.h"

namespace rc::gl {

// What a context keeps from frame to frame.
struct Objects {
  Objects(const Api& gl, int longest_texture_side)
      : framebuffers(gl),
        textures(gl, framebuffers, longest_texture_side),
        vertex_buffers(gl),
        programs(gl),
        user_uniforms(gl) {}

  Framebuffers framebuffers;
  Textures textures;
  VertexBuffers vertex_buffers;
  Programs programs;
  UserUniforms user_uniforms;
};

// Whether a draw can write the G-buffer beside its colours, and leave those as they would be alone.
bool can_write_both(const Draw& draw);

// Lasts for one frame. It assumes nothing about the state that the last frame left.
class DrawEncoder {
 public:
  DrawEncoder(const Api& api, Objects& objects, int unit_count, float lod_bias);

  void clear(const Clear& clear) { fragments_.clear(clear); }

  // The pass must outlast its draws.
  void begin_draws(const RenderPass& pass, Outputs outputs);
  void draw(const Draw& draw);

  // Before buffers are copied, and after a pass has changed one.
  void between_passes();

 private:
  void draw_user_shaders(const Draw& draw);
  void submit(const Draw& draw, const std::optional<Fog>& fog);
  Program* set_shading(const Draw& draw, Outputs outputs);
  void set_fixed_function(const FixedFunction& shading, const Draw& draw);
  void set_shadows(const Lights& lights, Program& program);
  void set_gbuffer(const Draw& draw, Program& program);
  void set_ops(const Draw& draw);
  void draw_counting(std::atomic<std::uint64_t>& samples_passed);

  const Api& gl;
  Programs& programs_;
  UserUniforms& user_uniforms_;
  TransformState transform_;
  LightingState lighting_;
  TextureState textures_;
  VertexArrays arrays_;
  RasterizationState rasterization_;
  FragmentState fragments_;
  Cached<bool> signs_fog_;
  const RenderPass* pass_ = nullptr;
  Outputs outputs_ = Outputs::colors;
  bool pass_has_shadows_ = false;
};

}  // namespace rc::gl
