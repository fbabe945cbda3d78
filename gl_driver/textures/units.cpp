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

const SamplerParameters& sampling_of(const UnitState& unit, const TextureObject& texture) {
  if (unit.sampler) return unit.sampler->parameters;
  return texture.parameters;
}

float lod_bias_of(const UnitState& unit, const TextureObject& texture) {
  const float sum = unit.environment.lod_bias + sampling_of(unit, texture).lod_bias;
  return std::clamp(sum, -max_lod_bias, max_lod_bias);
}

TextureTarget target_of(shader::SamplerShape shape) {
  using enum TextureTarget;
  // In the order of SamplerShape.
  constexpr std::array targets{texture_1d, texture_2d, texture_3d, cube_map,    rectangle,
                               array_1d,   array_2d,   buffer,     multisample, multisample_array};
  return targets[static_cast<int>(shape)];
}

}  // namespace

std::vector<TextureUnit> texture_units(Context& c) {
  std::vector<TextureUnit> units;
  for (int number = 0; number < limits::texture_units; ++number) {
    const UnitState& state = c.textures.units[number];
    TextureObject* object = enabled_texture(state);
    if (object == nullptr) continue;
    TextureHandle texture = object->snapshot(c, sampling_of(state, *object), 0, false);
    if (!texture) continue;
    TextureUnit& unit = units.emplace_back(state.environment);
    unit.texture = std::move(texture);
    unit.point_sprite = unit.point_sprite && c.point.points.sprite;
    unit.lod_bias = lod_bias_of(state, *object);
    set_coordinates(c, number, unit);
  }
  for (TextureUnit& unit : units) renumber_sources(unit, units);
  return units;
}

TextureHandle sampled_texture(Context& c, int unit, shader::SamplerShape shape, bool is_scalar) {
  const UnitState& state = c.textures.units.at(unit);
  TextureObject& object = *state.bound[target_of(shape)];
  return object.snapshot(c, sampling_of(state, object), lod_bias_of(state, object), is_scalar);
}

TextureUnit coordinate_unit(const Context& c, int unit) {
  TextureUnit result;
  set_coordinates(c, unit, result);
  return result;
}

}  // namespace rc::gl
