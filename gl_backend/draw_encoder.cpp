#include "gl_backend/draw_encoder.h"

#include <algorithm>
#include <variant>

#include "base/errors.h"
#include "gl_backend/glsl/user_text.h"

namespace rc::gl {
namespace {

bool is_under_shadow(const Draw& draw) {
  const Lighting* lighting = lighting_of(draw.state->shading);
  return lighting != nullptr && lighting->lights->have_shadows();
}

bool needs_shader(const Draw& draw) {
  return !std::holds_alternative<FixedFunction>(draw.state->shading) || is_under_shadow(draw);
}

// OpenGL's own fog takes |z| at the vertices, which is wrong between two on either side of the eye.
bool is_fogged_behind_eye(const Draw& draw) {
  const Primitives& p = *draw.primitives;
  if (!draw.state->fog || p.attributes[attribute::fog_coordinate]) return false;
  for (std::uint32_t i = 0; i < p.vertex_count; ++i) {
    if ((draw.modelview * p.attributes[attribute::position][i]).z > 0) return true;
  }
  return false;
}

// Only the driver makes other draws with shaders, and it uses no OpenGL backend.
void require_whole_program(const Draw& draw) {
  const UserShaders& shaders = draw.state->shaders;
  if (!shaders.texts || !shaders.has(shader::Stage::vertex) ||
      !shaders.has(shader::Stage::fragment) || draw.instances != 1) {
    throw BackendError(
        "the OpenGL backends draw one instance, with the text of a vertex and a fragment shader");
  }
}

}  // namespace

// Fixed function has one output, and a logic operation would reach the ids. A user's shader draws
// its colours from the text as it was written.
bool can_write_both(const Draw& draw) {
  if (draw.state->shaders.program) return false;
  return draw.id == 0 || (needs_shader(draw) && !draw.state->ops.logic_op);
}

DrawEncoder::DrawEncoder(const Api& api, Objects& objects, int unit_count, float lod_bias)
    : gl(api),
      programs_(objects.programs),
      user_uniforms_(objects.user_uniforms),
      transform_(api),
      lighting_(api, transform_),
      textures_(api, objects.textures, transform_, unit_count, lod_bias),
      arrays_(api, objects.vertex_buffers, unit_count),
      rasterization_(api),
      fragments_(api) {}

void DrawEncoder::begin_draws(const RenderPass& pass, Outputs outputs) {
  pass_ = &pass;
  outputs_ = outputs;
  pass_has_shadows_ = std::ranges::any_of(pass.draws, is_under_shadow);
}

void DrawEncoder::draw(const Draw& draw) {
  if (draw.primitives->count() == 0) return;
  const DrawState& state = *draw.state;
  if (state.shaders.program) return draw_user_shaders(draw);
  const Outputs outputs = outputs_ == Outputs::both && draw.id == 0 ? Outputs::colors : outputs_;
  Program* program = set_shading(draw, outputs);
  if (outputs != Outputs::colors) set_gbuffer(draw, *program);
  arrays_.use(draw.primitives, state);
  submit(draw, state.fog);
}

void DrawEncoder::draw_user_shaders(const Draw& draw) {
  require_whole_program(draw);
  const DrawState& state = *draw.state;
  const UserShaders& shaders = state.shaders;
  const bool writes_gbuffer = outputs_ == Outputs::gbuffer;
  Program& program = programs_.use(shaders, writes_gbuffer);
  lighting_.apply(std::get<FixedFunction>(state.shading), shaders);
  textures_.apply(shaders);
  user_uniforms_.set(shaders, program.name());
  arrays_.use(draw.primitives, state);
  for (const shader::VertexInput& input : shaders.program->attributes) {
    if (input.name.starts_with("gl_")) continue;
    const GLint first = gl.GetAttribLocation(program.name(), input.name.c_str());
    const int count = first < 0 ? 0 : input.elements() * input.type.columns;
    for (int i = 0; i < count; ++i) arrays_.use_generic(first + i, input.number + i);
  }
  if (writes_gbuffer) {
    set_gbuffer_uniforms(draw, *pass_->gbuffer, program);
    arrays_.use_generic(gl.GetAttribLocation(program.name(), gbuffer_normal), attribute::normal);
    Framebuffers::draw_gbuffer_from(gl, first_gbuffer_output(*shaders.program));
  }
  submit(draw, state.fog.value_or(Fog()));  // which only gl_Fog shows
  if (writes_gbuffer) Framebuffers::draw_gbuffer_from(gl, 1);
}

void DrawEncoder::submit(const Draw& draw, const std::optional<Fog>& fog) {
  transform_.apply(draw, pass_->size);
  rasterization_.apply(*draw.state, draw.primitives->topology);
  fragments_.set_scissor(draw.scissor);
  fragments_.apply(fog);
  set_ops(draw);
  if (draw.samples_passed) {
    draw_counting(*draw.samples_passed);
  } else {
    arrays_.draw();
  }
  gl.check("drawing");
}

void DrawEncoder::between_passes() {
  fragments_.set_scissor(std::nullopt);
  textures_.forget_bindings();
}

// Returns null for OpenGL's own fixed function.
Program* DrawEncoder::set_shading(const Draw& draw, Outputs outputs) {
  const auto* fixed = std::get_if<FixedFunction>(&draw.state->shading);
  // A shader is clipped in eye space and fixed function in clip space, which gives other depths.
  const bool must_meet_shader =
      pass_has_shadows_ && fixed != nullptr && !fixed->lighting && !draw.state->clip_planes.empty();
  if (outputs == Outputs::colors && !needs_shader(draw) && !must_meet_shader) {
    set_fixed_function(*fixed, draw);
    return nullptr;
  }
  const auto use_shader = [&](const auto& shading) {
    const ShaderSource source = shader_of(shading, draw);
    Program& program = programs_.use(source, draw, outputs);
    lighting_.apply(source);
    set_uniforms(shading, program, textures_);
    if (source.lights != nullptr && source.lights->have_shadows()) {
      set_shadows(*source.lights, program);
    }
    return &program;
  };
  return std::visit(use_shader, draw.state->shading);
}

void DrawEncoder::set_fixed_function(const FixedFunction& shading, const Draw& draw) {
  lighting_.apply(shading);
  const bool signs_fog = gl.has(Feature::fog_distance) && is_fogged_behind_eye(draw);
  if (gl.has(Feature::fog_distance) && signs_fog_.change(signs_fog)) {
    gl.Fogi(GL_FOG_DISTANCE_MODE_NV, signs_fog ? GL_EYE_PLANE : GL_EYE_PLANE_ABSOLUTE_NV);
  }
  if (signs_fog) {
    Program& program = programs_.use(fragment_shader_of(shading, draw), draw, Outputs::colors);
    set_uniforms(shading, program, textures_);
  } else {
    programs_.use_fixed_function();
    textures_.apply(shading.units);
  }
}

void DrawEncoder::set_shadows(const Lights& lights, Program& program) {
  for (int i = 0; i < std::ssize(lights.sources); ++i) {
    // Even an idle sampler must keep off the units of samplers of another type.
    program.set("shadow_maps", i, first_shadow_unit + i);
    const std::optional<Shadow>& shadow = lights.sources[i].shadow;
    if (!shadow) continue;
    if (shadow->map->format == TextureFormat::alpha) {
      throw BackendError("a light's shadow map cannot have the format alpha");
    }
    textures_.bind(first_shadow_unit + i, *shadow->map);
    program.set("shadow_matrices", i, shadow->to_map);
    program.set("shadow_offsets", i,
                vec3(shadow->spacing / vec2(shadow->map->size()), shadow->normal_offset));
  }
}

void DrawEncoder::set_gbuffer(const Draw& draw, Program& program) {
  program.set("id_bytes", Framebuffers::id_as_color(draw.id));
  program.set("eye_to_world", pass_->gbuffer->eye_to_world);
  program.set("depth_scale", pass_->gbuffer->depth_scale);
}

void DrawEncoder::set_ops(const Draw& draw) {
  FragmentOps ops = draw.state->ops;
  if (outputs_ == Outputs::gbuffer) {
    ops.blend.reset();
    ops.logic_op.reset();
    ops.color_mask.fill(draw.id != 0);
  }
  fragments_.apply(ops);
  if (outputs_ != Outputs::both) return;
  const bool writes = draw.id != 0;
  for (const GLenum attachment : {Framebuffers::normal_and_depth, Framebuffers::id}) {
    gl.Disablei(GL_BLEND, attachment - GL_COLOR_ATTACHMENT0);
    gl.ColorMaski(attachment - GL_COLOR_ATTACHMENT0, writes, writes, writes, writes);
  }
}

void DrawEncoder::draw_counting(std::atomic<std::uint64_t>& samples_passed) {
  GLuint query = 0;
  GLuint count = 0;
  gl.GenQueries(1, &query);
  gl.BeginQuery(GL_SAMPLES_PASSED, query);
  arrays_.draw();
  gl.EndQuery(GL_SAMPLES_PASSED);
  gl.GetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
  gl.DeleteQueries(1, &query);
  samples_passed += count;
}

}  // namespace rc::gl
