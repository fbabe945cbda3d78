#include "raster/plan/shaders/user_stages.h"

#include <algorithm>

namespace rc::raster {
namespace {

namespace port = shader::port;

bool is_texcoord(int which) { return which >= port::texcoord && which < port::varying; }

// Whether the vertices have it. The others come from the primitive or the pixel.
bool is_varying(int which, const StatePlan& plan) {
  if (which == port::position) return false;
  if (which == port::color || which == port::secondary_color || is_texcoord(which)) return true;
  return plan.vertex_shader ? plan.vertex_shader.writes(which) : which == port::fog_coordinate;
}

const TextureUnit* unit_for(const DrawState& state, int set) {
  const auto* fixed = std::get_if<FixedFunction>(&state.shading);
  if (fixed == nullptr) return nullptr;
  const auto unit = std::ranges::find(fixed->units, set, &TextureUnit::uv_set);
  return unit != fixed->units.end() ? &*unit : nullptr;
}

FragmentInput plan_input(const DrawState& state, const PortPlace& place, StatePlan& plan) {
  const int which = place.port.port;
  FragmentInput input{.interpolation = place.port.interpolation,
                      .is_sprite = which == port::point_coordinates};
  if (!is_varying(which, plan)) return input;
  int source = location::ports + which;
  if (which == port::color || which == port::secondary_color) {
    input.is_two_sided = plan.colors.is_two_sided;
    if (!place.port.is_stated) input.interpolation = plan.colors.interpolation;
  }
  if (is_texcoord(which)) {
    const int set = which - port::texcoord;
    const TextureUnit* unit = unit_for(state, set);
    input.is_sprite = unit != nullptr && unit->point_sprite && plan.points.sprite;
    if (!plan.vertex_shader) {
      source = location::texcoords + static_cast<int>(plan.uniforms.coordinates.size());
      plan.uniforms.coordinates.push_back(
          unit != nullptr ? CoordinatePlan{set, unit->texgen, unit->matrix} : CoordinatePlan{set});
    }
  }
  input.slot = slot_of(
      {static_cast<std::uint8_t>(source), Type::vec4, input.interpolation, input.is_two_sided},
      plan.varyings);
  return input;
}

}  // namespace

void plan_shaders(const DrawState& state, const PlanContext& context, StatePlan& plan) {
  const UserShaders& shaders = state.shaders;
  plan_shader(shaders, {shader::Stage::vertex}, context.lod_bias, context.buffers,
              plan.vertex_shader);
  plan_shader(shaders, {shader::Stage::fragment, context.is_recording}, context.lod_bias,
              context.buffers, plan.fragment_shader);
  plan.clamps_vertex_colors = shaders.clamps_colors;
  plan.flips_y = shaders.flips_y;
  plan.is_sized_by_shader = shaders.sizes_points && plan.vertex_shader.writes(port::point_size);
  plan.clip_distances = 0;
  if (!plan.vertex_shader) return;
  if (plan.vertex_shader.writes(port::clip_distances) ||
      plan.vertex_shader.writes(port::clip_distances + 1)) {
    plan.clip_distances = shaders.clip_distances;
  }
}

FragmentShading::FragmentShading(ProgramBuilder& b, const DrawState& state, const StatePlan& plan)
    : b_(b),
      shader_(plan.fragment_shader),
      broadcasts_color_(state.shaders.program->broadcasts_color) {
  const bool has_weights = std::ranges::any_of(shader_.bytecode->inputs, [](const PortPlace& in) {
    return in.port.port != port::position && in.port.port != port::pass_size;
  });
  outputs_ = b.emit(Op::shade, has_weights ? b.emit(Op::barycentrics) : no_value);
  if (shader_.bytecode->code.discards) b.emit(Op::shader_discard, outputs_);
}

Value FragmentShading::color(int draw_buffer, Type type) const {
  const bool is_broadcast = broadcasts_color_ && draw_buffer != second_source;
  const int which = port::draw_buffer + (is_broadcast ? 0 : draw_buffer);
  if (!shader_.writes(which)) return no_value;
  return b_.emit(type == Type::color ? Op::shader_color : Op::shader_words, std::array{outputs_},
                 which);
}

void add_fragment_inputs(const DrawState& state, StatePlan& plan) {
  plan.fragment_inputs.clear();
  if (std::ranges::count(plan.program->stages, Op::shade, &Stage::op) > 0) {
    for (const PortPlace& input : plan.fragment_shader.bytecode->inputs)
      plan.fragment_inputs.push_back(plan_input(state, input, plan));
  }
}

void add_clip_varyings(StatePlan& plan) {
  plan.clip_slot = 0;
  if (!plan.vertex_shader) return;
  plan.clip_slot = slot_of({location::clip_position}, plan.varyings);
  for (int first = 0; first < plan.distance_count(); first += 4)
    slot_of({static_cast<std::uint8_t>(location::clip_distances + first / 4)}, plan.varyings);
}

}  // namespace rc::raster
