// The units that a draw gets from the context's bound and enabled textures.
#include <algorithm>
#include <optional>

#include "gl_driver/context.h"
#include "gl_driver/textures/texture_object.h"

namespace rc::gl {
namespace {

// Section 3.8.15.
TextureObject* enabled_texture(const UnitState& unit) {
  using enum TextureTarget;
  for (const TextureTarget target : {cube_map, texture_3d, rectangle, texture_2d, texture_1d}) {
    if (unit.enabled[target]) return unit.bound[target].get();
  }
  return nullptr;
}

// Crossbar sources name the draw's units. One that names a disabled unit turns blending off.
void renumber_sources(TextureUnit& unit, const std::vector<TextureUnit>& units) {
  bool is_defined = true;
  for (Combiner* combiner : {&unit.rgb, &unit.alpha}) {
    const bool is_used = unit.env == TextureEnv::combine &&
                         (combiner == &unit.rgb || unit.rgb.combine != CombineFunc::dot3_rgba);
    for (int i = 0; i < 3; ++i) {
      CombineSource& source = combiner->sources[i];
      const std::optional<int> number = crossbar_unit(source);
      if (!number) continue;
      const auto found = std::ranges::find(units, *number, &TextureUnit::uv_set);
      if (found != units.end()) {
        source = CombineSource(static_cast<int>(CombineSource::texture0) + (found - units.begin()));
      } else {
        source = CombineSource::previous;
        if (is_used && i < argument_count(combiner->combine)) is_defined = false;
      }
    }
  }
  if (is_defined) return;
  unit.rgb = TextureUnit().rgb;
  unit.alpha = TextureUnit().alpha;
  unit.rgb.combine = unit.alpha.combine = CombineFunc::replace;
  unit.rgb.sources[0] = unit.alpha.sources[0] = CombineSource::previous;
}

void set_coordinates(const Context& c, int number, TextureUnit& unit) {
  unit.uv_set = number;
  unit.matrix = c.matrices.texture[number].top();
  for (int i = 0; i < 4; ++i) {
    const TexGenState& texgen = c.textures.units[number].texgen[i];
    if (!texgen.enabled) continue;
    const bool is_of_object = texgen.mode == TexGenMode::object_linear;
    unit.texgen[i] = {texgen.mode, is_of_object ? texgen.object_plane : texgen.eye_plane};
  }
}

}  // namespace

std::vector<TextureUnit> texture_units(Context& c) {
  std::vector<TextureUnit> units;
  for (int number = 0; number < limits::texture_units; ++number) {
    const UnitState& state = c.textures.units[number];
    TextureObject* object = enabled_texture(state);
    if (object == nullptr) continue;
    TextureHandle texture = object->snapshot(c, c.textures.seamless_cube_maps);
    if (!texture) continue;
    TextureUnit& unit = units.emplace_back(state.environment);
    unit.texture = std::move(texture);
    unit.point_sprite = unit.point_sprite && c.point.points.sprite;
    unit.lod_bias =
        std::clamp(unit.lod_bias + object->parameters.lod_bias, -max_lod_bias, max_lod_bias);
    set_coordinates(c, number, unit);
  }
  for (TextureUnit& unit : units) renumber_sources(unit, units);
  return units;
}

TextureHandle sampled_texture(Context& c, int unit, const shader::DataType& /*sampler*/) {
  TextureObject& object = *c.textures.units.at(unit).bound[TextureTarget::texture_2d];
  return object.snapshot(c, c.textures.seamless_cube_maps);
}

TextureUnit coordinate_unit(const Context& c, int unit) {
  TextureUnit result;
  set_coordinates(c, unit, result);
  return result;
}

}  // namespace rc::gl
