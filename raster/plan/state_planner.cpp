#include "raster/plan/state_planner.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "raster/plan/shaders/user_stages.h"
#include "raster/plan/shading.h"

namespace rc::raster {
namespace {

void plan_vertices(const DrawState& state, BufferPool& buffers, StatePlan& plan) {
  const auto* fixed = std::get_if<FixedFunction>(&state.shading);
  const bool has_shader = state.shaders.has(shader::Stage::vertex);
  const Lighting* lighting = has_shader ? nullptr : lighting_of(state.shading);
  plan.uniforms.coordinates.clear();
  plan.uniforms.clip_planes = state.clip_planes;
  plan.uniforms.vertex_color = fixed != nullptr ? fixed->color : vec4(1);
  plan.normalizes = state.normals == NormalScaling::normalize;
  plan.lights_vertices =
      lighting != nullptr && (state.shaders.program || !is_lit_per_pixel(state.shading));
  const bool is_flat = fixed != nullptr && fixed->shade_model == ShadeModel::flat;
  plan.colors = {
      location::colors, Type::color_pair,
      is_flat ? shader::Interpolation::flat : shader::Interpolation::smooth,
      has_shader ? state.shaders.is_two_sided : plan.lights_vertices && lighting->two_side};
  std::array<LightingPlan, 2>& sides = plan.uniforms.lighting;
  if (lighting != nullptr) plan_lighting(state.shading, Side::front, buffers, sides[0]);
  if (lighting != nullptr && plan.colors.is_two_sided)
    plan_lighting(state.shading, Side::back, buffers, sides[1]);
  sides[0].normalizes = sides[1].normalizes = plan.normalizes || !plan.lights_vertices;
}

PolygonMode shape_of(Topology topology, PolygonMode mode) {
  if (topology == Topology::triangles) return mode;
  return topology == Topology::points ? PolygonMode::point : PolygonMode::line;
}

// Also puts the sizes in range, since the kernels' integers depend on it.
void plan_rasterization(const DrawState& state, Topology topology, int samples, StatePlan& plan) {
  const auto in_range = [](float size, float most) { return size > 0 ? std::min(size, most) : 0; };
  plan.polygons = state.polygons;
  plan.lines = state.lines;
  plan.points = state.points;
  plan.first_vertex_provokes = state.first_vertex_provokes;
  plan.is_multisampled = samples > 1 && state.multisample;
  plan.sample_mask = plan.is_multisampled ? state.ops.multisample.sample_mask & 0xF : 0xF;
  plan.lines.width = in_range(plan.lines.width, limits::line_width);
  plan.lines.smooth = plan.lines.smooth && !plan.is_multisampled;
  plan.points.smooth = plan.points.smooth && !plan.points.sprite;
  plan.points.max_size = in_range(plan.points.max_size, limits::point_size);
  plan.points.min_size = in_range(plan.points.min_size, plan.points.max_size);

  const Cull cull = topology == Topology::triangles ? state.polygons.cull : Cull::back;
  plan.faces[0].shape = shape_of(topology, state.polygons.mode[cull == Cull::front ? 1 : 0]);
  plan.faces[1].shape = shape_of(topology, state.polygons.mode[cull == Cull::back ? 0 : 1]);
}

bool draws(const StatePlan& plan, PolygonMode shape) {
  return plan.faces[0].shape == shape || plan.faces[1].shape == shape;
}

bool is_antialiased(const StatePlan& plan) {
  return (plan.lines.smooth && draws(plan, PolygonMode::line)) ||
         (plan.points.smooth && draws(plan, PolygonMode::point));
}

bool writes_depth(const StatePlan& plan) {
  return plan.fragment_shader.writes(shader::port::depth);
}

// Or may fail the depth test, for all that the early one knows.
bool discards(const FragmentOps& ops, const StatePlan& plan) {
  return ops.alpha_test || is_antialiased(plan) || writes_depth(plan) ||
         (plan.fragment_shader && plan.fragment_shader.bytecode->code.discards) ||
         (plan.is_multisampled && ops.multisample.alpha_to_coverage);
}

TestOrder test_order_of(const FragmentOps& ops, bool is_counted, const StatePlan& plan) {
  if (writes_depth(plan)) return TestOrder::late;
  if (!discards(ops, plan) || (!ops.stencil && !ops.depth.write && !is_counted)) {
    return TestOrder::early;
  }
  if (ops.stencil || ops.depth.func == CompareFunc::notequal) return TestOrder::late;
  return TestOrder::early_reject_then_late;
}

void plan_tests(const FragmentOps& ops, StatePlan& plan) {
  for (const int side : {0, 1}) {
    const bool has_own = side == 1 && ops.stencil && ops.back_stencil;
    const Tests all{has_own ? ops.back_stencil : ops.stencil, ops.depth};
    FacePlan& face = plan.faces[side];
    face.early = plan.test_order == TestOrder::early ? all : Tests{};
    face.late = plan.test_order == TestOrder::early ? Tests{} : all;
    if (plan.test_order == TestOrder::early_reject_then_late)
      face.early.depth.func = ops.depth.func;
  }
  plan.faces_differ = plan.faces[0] != plan.faces[1];
}

// Sections 3.12, 4.1.3 and 4.1.4.
Value emit_tests(ProgramBuilder& b, const FragmentOps& ops, const StatePlan& plan, Value color) {
  if (is_antialiased(plan)) {
    const Value coverage = b.emit(Op::antialias, b.interpolate(location::point_size, Type::scalar));
    b.emit(Op::discard_uncovered, coverage);
    color = b.multiply(color, coverage);
  }
  if (plan.is_multisampled) {
    if (ops.multisample.alpha_to_coverage) b.emit(Op::alpha_to_coverage, color);
    if (ops.multisample.alpha_to_one) color = b.merge(color, b.one());
  }
  b.record(Note::source, color);
  if (ops.alpha_test) b.emit(Op::alpha_test, color);
  return color;
}

void emit_gbuffer(ProgramBuilder& b, DrawSignature signature, Value normal) {
  const bool is_smooth =
      normal == no_value || normal == b.interpolate(location::normal, Type::vec3);
  if (is_smooth && !signature.has_eye_w) {
    b.emit(Op::interpolate_gbuffer, std::array{b.emit(Op::barycentrics)},
           b.declare({location::normal, Type::vec4}));
    return;
  }
  const Value varying = b.interpolate(location::normal, Type::vec4);
  const Value eye = signature.has_eye_w
                        ? b.emit(Op::project, b.interpolate(location::position, Type::vec4))
                        : varying;
  b.emit(Op::store_gbuffer, std::array{is_smooth ? varying : normal, eye},
         signature.has_eye_w ? 2 : 3);
}

// The tests see the first draw buffer's colour.
void emit_shader_program(ProgramBuilder& b, const DrawState& state, DrawSignature signature,
                         StatePlan& plan) {
  const FragmentShading shading(b, state, plan);
  const Value first = shading.color(0, Type::color);
  const Value tested = emit_tests(b, state.ops, plan, first != no_value ? first : b.one());
  if (writes_depth(plan)) {
    b.emit(Op::shader_depth_stencil, shading.outputs());
  } else if (plan.test_order != TestOrder::early) {
    b.emit(Op::late_depth_stencil);
  }
  if (signature.has_id && b.context().output.has_gbuffer()) {
    if (writes_depth(plan)) {
      const std::array surface{b.interpolate(location::normal, Type::vec3),
                               b.emit(Op::shader_eye, shading.outputs())};
      b.emit(Op::store_gbuffer, surface, 2);
    } else {
      emit_gbuffer(b, signature, no_value);
    }
  }
  const ShaderColors colors = [&](int draw_buffer, Type type) {
    const Value color = shading.color(draw_buffer, type);
    return color != no_value && color == first ? tested : color;
  };
  emit_color_writes(b, state.ops, colors, plan.writes);
}

void emit_program(ProgramBuilder b, const DrawState& state, DrawSignature signature,
                  StatePlan& plan) {
  if (plan.fragment_shader) return emit_shader_program(b, state, signature, plan);
  const FragmentOps& ops = state.ops;
  const Shaded shaded = emit_shading(b, state, signature, plan);
  const Value color = emit_tests(b, ops, plan, shaded.color);
  if (plan.test_order != TestOrder::early) b.emit(Op::late_depth_stencil);
  if (signature.has_id && b.context().output.has_gbuffer()) {
    emit_gbuffer(b, signature, shaded.normal);
  }
  emit_color_writes(b, ops, color, plan.writes);
}

// Vertices get only what the program and the rasterizer read.
void plan_varyings(const DrawState& state, StatePlan& plan) {
  plan.varyings = plan.program->varyings;
  add_fragment_inputs(state, plan);
  add_clip_varyings(plan);
  plan.point_size_slot = 0;
  const bool sizes_vary =
      plan.vertex_shader ? plan.is_sized_by_shader : plan.points.attenuation != vec3(1, 0, 0);
  if (!sizes_vary || !draws(plan, PolygonMode::point)) return;
  plan.point_size_slot = slot_of({location::point_size, Type::scalar}, plan.varyings);
}

}  // namespace

DrawSignature signature_of(const Draw& draw) {
  const Primitives& primitives = *draw.primitives;
  DrawSignature signature{
      .topology = primitives.topology,
      .has_colors = static_cast<bool>(primitives.attributes[attribute::color]),
      .has_secondary_colors = static_cast<bool>(primitives.attributes[attribute::secondary_color]),
      .is_counted = draw.samples_passed != nullptr,
      .has_id = draw.id != 0 && !draw.is_edges};
  signature.has_eye_w = signature.has_id && (primitives.attributes[attribute::position].size == 4 ||
                                             glm::transpose(draw.modelview)[3] != vec4(0, 0, 0, 1));
  for (int set = 0; set < limits::texture_units; ++set) {
    if (primitives.attributes[attribute::texcoord + set].size == 4)
      signature.sets_with_q |= 1 << set;
  }
  if (draw.state->shaders.has(shader::Stage::vertex)) {  // its outputs are the attributes
    signature.has_colors = true;
    signature.has_secondary_colors = false;  // until plan_state() has looked
    signature.has_eye_w = false;
    signature.sets_with_q = 0xFF;
  }
  return signature;
}

void plan_state(const DrawState& state, DrawSignature signature, const PlanContext& context,
                ProgramCache& programs, StatePlan& plan) {
  const FragmentOps& ops = state.ops;
  if (state.shaders.has(shader::Stage::vertex)) {
    signature.has_secondary_colors =
        state.shaders.program->code(shader::Stage::vertex)->writes(shader::port::secondary_color);
  }
  plan_vertices(state, context.buffers, plan);
  plan_shaders(state, context, plan);
  plan_rasterization(state, signature.topology, context.samples, plan);
  plan.test_order =
      context.is_recording ? TestOrder::late : test_order_of(ops, signature.is_counted, plan);
  plan_tests(ops, plan);
  plan.uniforms.fog = state.fog.value_or(Fog{});
  plan.uniforms.alpha_test = ops.alpha_test.value_or(AlphaTest{});
  shader::Program& program = programs.new_program();
  emit_program({program, plan, context}, state, signature, plan);
  plan.program = &programs.compile(program);
  plan_varyings(state, plan);
  plan.hides_destination = !plan.program->reads_destination && !discards(ops, plan) &&
                           !context.is_recording && plan.writes.hides_destination;
}

void plan_feedback(const DrawState& state, BufferPool& buffers, StatePlan& plan) {
  plan_vertices(state, buffers, plan);
  plan_shaders(state, {.buffers = buffers, .output = {}}, plan);
  plan.varyings = {plan.colors, plan.colors};
  if (plan.colors.is_two_sided) plan.varyings[1].location = location::back_colors;
  if (const auto* fixed = std::get_if<FixedFunction>(&state.shading)) {
    for (const TextureUnit& unit : fixed->units) {
      plan.varyings.push_back(
          {static_cast<std::uint8_t>(location::texcoords + plan.uniforms.coordinates.size())});
      plan.uniforms.coordinates.push_back({unit.uv_set, unit.texgen, unit.matrix});
    }
  }
  add_clip_varyings(plan);
}

}  // namespace rc::raster
