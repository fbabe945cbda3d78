#include "raster/plan/shading.h"

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rc::raster {
namespace {

// Such as "base_map", for a probe.
const char* map_name(PbrRole role) {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const std::string_view name : names_of<PbrRole>()) all.emplace_back(name).append("_map");
    return all;
  }();
  return names[static_cast<std::size_t>(role)].c_str();
}

Value emit_texel(ProgramBuilder& b, const Pbr& pbr, PbrRole role) {
  const PbrMap& map = pbr.maps[role];
  if (!map) return no_value;
  CoordinatePlan coordinates{.uv_set = map.uv_set};
  coordinates.matrix[0] = vec4(vec2(map.transform[0]), 0, 0);
  coordinates.matrix[1] = vec4(vec2(map.transform[1]), 0, 0);
  coordinates.matrix[3] = vec4(vec2(map.transform[2]), 0, 1);
  return b.sample(map_name(role), *map.texture, b.interpolate(b.texcoords(coordinates), Type::vec2),
                  0, is_srgb(role));
}

using PbrOperands = std::array<Value, pbr_input::count>;

// Returns the front face's shading normal.
Value emit_lit_inputs(ProgramBuilder& b, const Pbr& pbr, StatePlan& plan, PbrOperands& inputs) {
  for (std::size_t i = 0; i < pbr_role_count; ++i) {
    const auto role = static_cast<PbrRole>(i);
    if (role != PbrRole::base) inputs[pbr_input::of(role)] = emit_texel(b, pbr, role);
  }
  const auto bend = [&](PbrRole role, std::size_t place) {
    const Value front =
        b.bent_normal(std::exchange(inputs[pbr_input::of(role)], no_value), pbr.flip_green);
    inputs[place] = pbr.two_side ? b.emit(Op::face_viewer, front) : front;
    return front;
  };
  if (pbr.factors.clearcoat > 0) bend(PbrRole::clearcoat_normal, pbr_input::clearcoat_normal);
  const Value normal = bend(PbrRole::normal, pbr_input::normal);
  b.record(Note::normal, inputs[pbr_input::normal]);
  if (pbr.factors.anisotropy > 0) {
    inputs[pbr_input::tangent] = b.interpolate(location::tangent, Type::vec3);
    inputs[pbr_input::bitangent] = b.interpolate(location::bitangent, Type::vec3);
  }

  std::vector<ShadowPlan>& shadows = plan.uniforms.lighting[0].shadows;
  shadows.clear();
  for (std::size_t light = 0; light < pbr.lights->sources.size(); ++light) {
    if (!pbr.lights->sources[light].shadow) continue;
    inputs[pbr_input::shadow(light)] = b.visibility(light, shadows.size());
    shadows.push_back(plan_shadow(pbr.lights->sources[light], b.context().buffers));
  }
  return normal;
}

}  // namespace

Shaded emit_pbr(ProgramBuilder& b, const Pbr& pbr, StatePlan& plan) {
  plan.uniforms.pbr = plan_pbr(pbr, b.context().lod_bias, b.context().buffers);
  PbrOperands inputs;
  inputs.fill(no_value);
  inputs[pbr_input::of(PbrRole::base)] = emit_texel(b, pbr, PbrRole::base);
  if (pbr.vertex_colors) inputs[pbr_input::vertex_color] = b.vertex_colors(Type::color);
  Value normal = no_value;
  if (pbr.output != PbrOutput::unlit) {
    inputs[pbr_input::position] = b.interpolate(location::position, Type::vec3);
    if (pbr.output != PbrOutput::backdrop) normal = emit_lit_inputs(b, pbr, plan, inputs);
  }
  return {b.emit(Op::pbr, inputs, 0), normal};
}

}  // namespace rc::raster
