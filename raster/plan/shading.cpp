#include "raster/plan/shading.h"

#include "base/limits.h"
#include "raster/plan/combining.h"

namespace rc::raster {
namespace {

bool is_projective(const TextureUnit& unit) {
  const mat4& m = unit.matrix;
  return unit.texgen[3] || vec4(m[0][3], m[1][3], m[2][3], m[3][3]) != vec4(0, 0, 0, 1);
}

bool have_same_coordinates(const TextureUnit& a, const TextureUnit& b) {
  return a.uvs == b.uvs && a.texgen == b.texgen && a.matrix == b.matrix &&
         a.texture->is_cube_map() == b.texture->is_cube_map();
}

Value emit_coordinates(ProgramBuilder& b, const std::vector<TextureUnit>& units,
                       std::size_t index) {
  const TextureUnit& unit = units[index];
  Varying varying{Varying::texcoords};
  while (varying.unit < index && !have_same_coordinates(units[varying.unit], unit)) ++varying.unit;
  // A cube map's direction is divided by q too, as in Mesa: a negative q turns it around.
  if (is_projective(unit)) return b.emit(Op::project, b.interpolate(varying, 4));
  return b.interpolate(varying, unit.texture->is_cube_map() ? 3 : 2);
}

Value emit_texturing(ProgramBuilder& b, const std::vector<TextureUnit>& units, Value primary) {
  // Every lookup comes first, since the crossbar may name a later unit's.
  std::array<Value, limits::texture_units> texels{};
  for (std::size_t i = 0; i < units.size(); ++i) {
    texels[i] = b.sample(*units[i].texture, emit_coordinates(b, units, i));
  }
  Value color = primary;
  for (std::size_t i = 0; i < units.size(); ++i) {
    color = emit_environment(b, units[i], {primary, color, texels[i], texels});
    b.record(Note::unit_result, color);
  }
  return color;
}

// Its alpha is 0, so the colour sum is a plain addition.
Value emit_secondary(ProgramBuilder& b, Value colors) {
  const Value secondary = b.emit(Op::secondary, colors);
  b.record(Note::secondary, secondary);
  return secondary;
}

Value emit_fixed_function(ProgramBuilder& b, const FixedFunction& shading, const Mesh& mesh,
                          const LightingPlan& lighting) {
  const bool has_secondary = shading.lighting && shading.separate_specular && lighting.highlight;
  const bool varies = shading.lighting || shading.colors || !mesh.colors.empty();
  const Value primary =
      varies ? b.interpolate_colors(has_secondary ? 2 : 1) : b.constant(shading.color);
  b.record(Note::primary, primary);
  Value color = emit_texturing(b, shading.units, primary);
  Value secondary = has_secondary ? emit_secondary(b, primary) : no_value;
  if (shading.fog) {
    const Value factor = b.emit(Op::fog, b.interpolate({Varying::fog_distance}, 1));
    b.record(Note::fog_factor, factor);
    // Mesa doesn't clamp the colour sum before fog. Fogging each term gives the same.
    color = b.mix(color, b.constant(shading.fog->color), factor);
    if (has_secondary) secondary = b.multiply(secondary, b.invert(factor));
  }
  return has_secondary ? b.add(color, secondary) : color;
}

Value emit_lookup(ProgramBuilder& b, const Texture& texture) {
  return b.sample(texture, b.interpolate({Varying::texcoords}, 2));
}

Value emit_pixel_lighting(ProgramBuilder& b, const LightingModel& model) {
  Value normal = b.interpolate({Varying::normal}, 3);
  if (model.normal_map) {
    const Value texel = emit_lookup(b, *model.normal_map);
    const Value tangent = b.interpolate({Varying::tangent}, 3);
    const Value bitangent = b.interpolate({Varying::bitangent}, 3);
    normal = b.emit(Op::perturb_normal, normal, tangent, bitangent, texel);
  }
  if (model.lighting.two_side) normal = b.emit(Op::face_viewer, normal);
  b.record(Note::normal, normal);
  const Value tint = model.lighting.color_material ? b.interpolate_colors(1) : no_value;
  return b.emit(Op::light, b.interpolate({Varying::position}, 3), normal, tint);
}

Value emit_lighting_model(ProgramBuilder& b, const LightingModel& model,
                          const LightingPlan& lighting) {
  const Value colors = model.per_pixel ? emit_pixel_lighting(b, model)
                                       : b.interpolate_colors(lighting.highlight ? 2 : 1);
  b.record(Note::primary, colors);
  Value color = colors;
  if (model.base_map) {
    Value base = emit_lookup(b, *model.base_map);
    if (model.base_map->format() == TextureFormat::alpha) base = b.merge(b.one(), base);
    color = b.multiply(color, base);
  }
  return lighting.highlight ? b.add(color, emit_secondary(b, colors)) : color;
}

}  // namespace

Value emit_shading(ProgramBuilder& b, const Draw& draw, const LightingPlan& lighting) {
  if (const auto* model = std::get_if<LightingModel>(&draw.shading)) {
    return emit_lighting_model(b, *model, lighting);
  }
  return emit_fixed_function(b, std::get<FixedFunction>(draw.shading), *draw.mesh, lighting);
}

}  // namespace rc::raster
