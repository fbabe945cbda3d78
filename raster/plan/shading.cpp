#include "raster/plan/shading.h"

#include "base/limits.h"

namespace rc::raster {
namespace {

constexpr std::array<const char*, limits::texture_units> unit_names{
    "units[0]", "units[1]", "units[2]", "units[3]", "units[4]", "units[5]", "units[6]", "units[7]"};

// Before the colour sum. The secondary colour's alpha is 0, so that is a plain addition.
struct Colors {
  Value primary;
  Value secondary = no_value;
  Value normal = no_value;
};

// Every kind of texture is sampled as if its coordinates ran from 0 to 1.
CoordinatePlan coordinates_of(const TextureUnit& unit) {
  vec4 scale(1);
  if (unit.texture->target == TextureTarget::texture_1d) scale.y = 0;
  if (unit.texture->target == TextureTarget::rectangle) {
    scale = vec4(1.0F / vec2(unit.texture->size()), 1, 1);
  }
  CoordinatePlan plan{unit.uv_set, unit.texgen, unit.matrix};
  for (int column = 0; column < 4; ++column) plan.matrix[column] *= scale;
  return plan;
}

bool is_projective(const TextureUnit& unit, DrawSignature signature) {
  const mat4& m = unit.matrix;
  return unit.texgen[3] || (signature.sets_with_q >> unit.uv_set & 1) != 0 ||
         vec4(m[0][3], m[1][3], m[2][3], m[3][3]) != vec4(0, 0, 0, 1);
}

Value emit_coordinates(ProgramBuilder& b, const TextureUnit& unit, DrawSignature signature,
                       const StatePlan& plan) {
  const Texture& texture = *unit.texture;
  const int varying = b.texcoords(coordinates_of(unit));
  const bool has_r = texture.is_cube_map() || texture.target == TextureTarget::texture_3d ||
                     texture.sampler.compare;
  // A cube map's direction is divided by q too, as in Mesa: a negative q turns it around.
  const Value coordinates = is_projective(unit, signature)
                                ? b.emit(Op::project, b.interpolate(varying, Type::vec4))
                                : b.interpolate(varying, has_r ? Type::vec3 : Type::vec2);
  if (!unit.point_sprite || !plan.points.sprite) return coordinates;
  return b.emit(Op::sprite, b.emit(Op::barycentrics), coordinates);
}

Value emit_texturing(ProgramBuilder& b, const std::vector<TextureUnit>& units, Value primary,
                     DrawSignature signature, const StatePlan& plan) {
  // Every lookup comes first, since the crossbar may name a later unit's.
  std::array<Value, limits::texture_units> texels{};
  for (std::size_t i = 0; i < units.size(); ++i) {
    const Value coordinates = emit_coordinates(b, units[i], signature, plan);
    texels[i] = b.sample(unit_names[i], *units[i].texture, coordinates, units[i].lod_bias);
  }
  Value color = primary;
  for (std::size_t i = 0; i < units.size(); ++i) {
    color = emit_environment(b, units[i], {primary, color, texels[i], texels});
    b.record(Note::unit_result, color);
  }
  return color;
}

Value emit_secondary(ProgramBuilder& b, Value colors) {
  const Value secondary = b.emit(Op::secondary, colors);
  b.record(Note::secondary, secondary);
  return secondary;
}

// Lighting finds these for itself.
void record_shadows(ProgramBuilder& b, const Lights& lights) {
  std::uint8_t shadow = 0;
  for (std::size_t light = 0; light < lights.sources.size(); ++light) {
    if (lights.sources[light].shadow) b.visibility(light, shadow++);
  }
}

Value emit_pixel_lighting(ProgramBuilder& b, const Lighting& lighting, Value normal) {
  const Value smooth_normal =
      lighting.lights->have_shadows() ? b.interpolate(location::normal, Type::vec3) : no_value;
  if (b.context().is_recording) record_shadows(b, *lighting.lights);
  if (lighting.two_side) normal = b.emit(Op::face_viewer, normal);
  b.record(Note::normal, normal);
  const Value tint = lighting.color_material ? b.vertex_colors(Type::color) : no_value;
  return b.emit(Op::light, b.interpolate(location::position, Type::vec3), normal, tint,
                smooth_normal);
}

Colors emit_colors(ProgramBuilder& b, const FixedFunction& shading, DrawSignature signature,
                   StatePlan& plan) {
  const bool has_highlight = plan.uniforms.lighting[0].highlight ||
                             (plan.colors.is_two_sided && plan.uniforms.lighting[1].highlight);
  const bool has_secondary = shading.lighting ? shading.separate_specular && has_highlight
                                              : signature.has_secondary_colors;
  Value primary = no_value;
  if (shading.lighting && !plan.lights_vertices) {
    primary =
        emit_pixel_lighting(b, *shading.lighting, b.interpolate(location::normal, Type::vec3));
  } else if (shading.lighting || signature.has_colors || has_secondary) {
    primary = b.vertex_colors(has_secondary ? Type::color_pair : Type::color);
  } else {
    primary = b.constant(shading.color);
  }
  b.record(Note::primary, primary);
  const Value color = emit_texturing(b, shading.units, primary, signature, plan);
  return {color, has_secondary ? emit_secondary(b, primary) : no_value};
}

Value emit_map(ProgramBuilder& b, const char* name, const Texture& texture) {
  return b.sample(name, texture, b.interpolate(b.texcoords({}), Type::vec2));
}

Value emit_normal(ProgramBuilder& b, const LightingModel& model) {
  const Value texel = model.normal_map ? emit_map(b, "normal_map", *model.normal_map) : no_value;
  return b.bent_normal(texel, model.flip_green);
}

Colors emit_colors(ProgramBuilder& b, const LightingModel& model, DrawSignature /*signature*/,
                   StatePlan& plan) {
  const bool has_secondary = plan.uniforms.lighting[0].highlight.has_value();
  const Value normal = plan.lights_vertices ? no_value : emit_normal(b, model);
  const Value lit = plan.lights_vertices
                        ? b.vertex_colors(has_secondary ? Type::color_pair : Type::color)
                        : emit_pixel_lighting(b, model.lighting, normal);
  b.record(Note::primary, lit);
  Value color = lit;
  if (model.base_map) {
    Value base = emit_map(b, "base_map", *model.base_map);
    if (model.base_map->format == TextureFormat::alpha) base = b.merge(b.one(), base);
    color = b.multiply(color, base);
  }
  return {color, has_secondary ? emit_secondary(b, lit) : no_value, normal};
}

Colors emit_colors(ProgramBuilder& b, const Pbr& pbr, DrawSignature /*signature*/,
                   StatePlan& plan) {
  const Shaded shaded = emit_pbr(b, pbr, plan);
  return {shaded.color, no_value, shaded.normal};
}

}  // namespace

Shaded emit_shading(ProgramBuilder& b, const DrawState& state, DrawSignature signature,
                    StatePlan& plan) {
  auto [color, secondary, normal] = std::visit(
      [&](const auto& shading) { return emit_colors(b, shading, signature, plan); }, state.shading);
  if (state.fog) {
    const Value factor = b.emit(Op::fog, b.interpolate(location::fog_distance, Type::scalar));
    b.record(Note::fog_factor, factor);
    // Mesa doesn't clamp the colour sum before fog. Fogging each term gives the same.
    color = b.mix(color, b.constant(state.fog->color), factor);
    if (secondary != no_value) secondary = b.multiply(secondary, b.invert(factor));
  }
  return {secondary != no_value ? b.add(color, secondary) : color, normal};
}

bool is_lit_per_pixel(const Shading& shading) {
  const auto* model = std::get_if<LightingModel>(&shading);
  const Lighting* lighting = lighting_of(shading);
  return (model != nullptr && model->per_pixel) ||
         (lighting != nullptr && lighting->lights->have_shadows());
}

}  // namespace rc::raster
