#include "tests/reference/shading.h"

#include "tests/reference/combining.h"

namespace rc::reference {
namespace {

Color look_up_map(const Texture& map, const Fragment& fragment, const Context& context) {
  return sample(context.bind(map), fragment.lookup(0, map), context.lod_bias, context.precision);
}

// As frame/lighting.h defines a Shadow.
Interval visibility_of(const Light& light, const Fragment& fragment, const Context& context) {
  const Shadow& shadow = *light.shadow;
  const dmat4 to_map(shadow.to_map);
  Coordinates at{no_value, no_value, no_value};
  for (int probe = 0; probe < Fragment::probes; ++probe) {
    const dvec3 p = fragment.at(probe, &Vertex::eye);
    dvec3 n = unit(fragment.at(probe, &Vertex::normal));
    if (glm::dot(n, toward(light, p)) < 0) n = -n;
    const double q = (to_map * dvec4(p, 1)).w;
    const dvec4 strq = to_map * dvec4(p + n * (shadow.normal_offset * q), 1);
    for (int k = 0; k < 3; ++k) {
      at[k] = hull(at[k], widened(strq[k] / strq.w, 8 * fragment.drift.rounding));
    }
  }
  const BoundTexture& map = context.bind(*shadow.map);
  const bool is_linear = shadow.map->sampler.mag_filter == MagFilter::linear;
  const dvec2 spacing = dvec2(shadow.spacing) / dvec2(shadow.map->size());
  Interval sum;
  for (int j = 0; j < shadow.taps; ++j) {
    for (int i = 0; i < shadow.taps; ++i) {
      const dvec2 tap = (dvec2(i, j) - (shadow.taps - 1) / 2.0) * spacing;
      sum = sum +
            filter_depth(map, is_linear, {at[0] + tap.x, at[1] + tap.y, at[2]}, context.precision);
    }
  }
  return sum / (shadow.taps * shadow.taps);
}

// The normal at a probe, or those that the extremes of a normal map's texel give.
std::vector<dvec3> normals_at(int probe, const Fragment& fragment,
                              const std::optional<Color>& texel, bool flips_green) {
  const dvec3 n = unit(fragment.at(probe, &Vertex::normal));
  if (!texel) return {n};
  const dvec3 t = unit(fragment.at(probe, &Vertex::tangent));
  const dvec3 b = unit(fragment.at(probe, &Vertex::bitangent)) * (flips_green ? -1.0 : 1.0);
  std::vector<dvec3> normals;
  for (const double x : {texel->r.lo, texel->r.hi}) {
    for (const double y : {texel->g.lo, texel->g.hi}) {
      for (const double z : {texel->b.lo, texel->b.hi}) {
        normals.push_back(unit(t * (2 * x - 1) + b * (2 * y - 1) + n * (2 * z - 1)));
      }
    }
  }
  return normals;
}

Lit light_fragment(const Shading& shading, const Fragment& fragment, const Color& color,
                   const Context& context) {
  std::vector<Interval> visibility;
  for (const Light& source : lighting_of(shading)->lights->sources) {
    visibility.push_back(source.shadow ? visibility_of(source, fragment, context) : 1);
  }
  const auto* model = std::get_if<LightingModel>(&shading);
  std::optional<Color> texel;
  if (model != nullptr && model->normal_map) {
    texel = look_up_map(*model->normal_map, fragment, context);
  }

  Lit all{no_value, no_value};
  std::optional<dvec3> first;
  double spread = 0;
  for (int probe = 0; probe < Fragment::probes; ++probe) {
    const dvec3 position = fragment.at(probe, &Vertex::eye);
    for (const dvec3& n : normals_at(probe, fragment, texel, texel && model->flip_green)) {
      const LitPoint point{position, n, color, fragment.primitive.is_back, visibility};
      const Lit lit = light(shading, point, context.precision);
      all = {hull(all.primary, lit.primary), hull(all.secondary, lit.secondary)};
      if (!first) first = n;
      spread = std::max(spread, glm::distance(n, *first));
    }
  }
  // Between those normals may lie the peak of the sharpest highlight, or the edge of a light.
  const double error = 64 * spread * spread + spread / 4 + context.precision.color;
  return {{clamped(widened(all.primary, error)), all.primary.a},
          {clamped(widened(all.secondary, error)), 0}};
}

Lit colors_of(const Shading& shading, const Fragment& fragment, const Context& context) {
  const auto* fixed = std::get_if<FixedFunction>(&shading);
  const bool is_flat = fixed != nullptr && fixed->shade_model == ShadeModel::flat;
  if (lights_fragments(shading)) {
    const Color color = fragment.color([](const Vertex& v) { return v.color; }, is_flat);
    return light_fragment(shading, fragment, color, context);
  }
  const bool side = fragment.primitive.is_back;
  return {fragment.color([&](const Vertex& v) { return v.lit[side].primary; }, is_flat),
          fragment.color([&](const Vertex& v) { return v.lit[side].secondary; }, is_flat)};
}

Color textured(const Shading& shading, const Color& primary, const Fragment& fragment,
               const Context& context) {
  if (const auto* model = std::get_if<LightingModel>(&shading)) {
    if (!model->base_map) return primary;
    Color base = look_up_map(*model->base_map, fragment, context);
    if (model->base_map->format == TextureFormat::alpha) base = {Color(1), base.a};
    return widened(primary * base, context.precision.color);
  }
  const std::vector<TextureUnit>& units = std::get<FixedFunction>(shading).units;
  std::vector<Color> texels;
  for (const TextureUnit& unit : units) {
    const Lookup lookup = fragment.lookup(texels.size(), *unit.texture, unit.point_sprite);
    const Color texel = sample(context.bind(*unit.texture), lookup,
                               context.lod_bias + unit.lod_bias, context.precision);
    texels.push_back(clamped(widened(texel, context.precision.color)));
  }
  return apply_textures(units, texels, primary, context.precision);
}

// Equations 3.30 to 3.32.
double fog_factor(const Fog& fog, double c) {
  if (fog.mode == FogMode::linear) return (fog.end - c) / (fog.end - fog.start);
  return std::exp(fog.mode == FogMode::exp ? -fog.density * c : -std::pow(fog.density * c, 2));
}

}  // namespace

Color shade(const Fragment& fragment, const Context& context) {
  if (!fragment.is_bounded()) return zero_to_one;
  const DrawState& state = *fragment.primitive.draw->state;
  const Lit lit = colors_of(state.shading, fragment, context);
  // Colours that are out of range may be clamped after any later step, or after none.
  if (lit.primary != clamped(lit.primary) || lit.secondary != clamped(lit.secondary)) {
    return zero_to_one;
  }
  const Color sum =
      textured(state.shading, lit.primary, fragment, context) + Color(lit.secondary, 0);
  if (!state.fog) return clamped(sum);

  Interval f = no_value;
  for (int probe = 0; probe < Fragment::probes; ++probe) {
    const double z = fragment.at(probe, &Vertex::fog_distance);
    f = hull(f, fog_factor(*state.fog, std::abs(z)));
    if (z * fragment.at(0, &Vertex::fog_distance) < 0) f = hull(f, fog_factor(*state.fog, 0));
  }
  f = clamped(widened(f, context.precision.color + 8 * fragment.drift.rounding));
  const Color fogged = lerp(clamped(Color(dvec4(state.fog->color))), sum, f);
  return clamped({widened(fogged, context.precision.color), sum.a});
}

}  // namespace rc::reference
