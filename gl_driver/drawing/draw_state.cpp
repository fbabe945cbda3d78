#include "gl_driver/drawing/draw_state.h"

#include <algorithm>

#include "gl_driver/context.h"
#include "gl_driver/framebuffers/draw_ops.h"

namespace rc::gl {
namespace {

Lighting lighting_for(const Context& c) {
  const LightingState& state = c.lighting;
  Lighting lighting{.lights = c.derived.lights,
                    .material = material_of(state.materials[0]),
                    .color_material = state.color_material,
                    .two_side = state.two_side,
                    .local_viewer = state.local_viewer};
  if (state.two_side && state.materials[1] != state.materials[0]) {
    lighting.back_material = material_of(state.materials[1]);
  }
  if (state.color_material) {
    lighting.tracked = {state.tracked_face == GL_BACK ? TrackedColor::none : state.tracked,
                        state.tracked_face == GL_FRONT ? TrackedColor::none : state.tracked};
  }
  return lighting;
}

FixedFunction shading_for(const Context& c, std::vector<TextureUnit> units) {
  FixedFunction shading{.shade_model = c.lighting.shade_model, .units = std::move(units)};
  if (c.lighting.enabled) {
    shading.lighting = lighting_for(c);
    shading.separate_specular = c.lighting.color_control == GL_SEPARATE_SPECULAR_COLOR;
  }
  return shading;
}

PolygonRasterization polygons_for(const Context& c) {
  const PolygonState& state = c.polygon;
  const bool is_mirrored = c.transform.clip_origin == GL_UPPER_LEFT;
  PolygonRasterization polygons{.front_face = (state.front_face == FrontFace::cw) != is_mirrored
                                                  ? FrontFace::cw
                                                  : FrontFace::ccw,
                                .mode = state.mode};
  if (state.culls) polygons.cull = state.cull_face == GL_FRONT ? Cull::front : Cull::back;
  if (state.offsets != std::array<bool, 3>{}) {
    polygons.offset = state.offset;
    polygons.offsets = state.offsets;
  }
  if (state.is_stippled) polygons.stipple = c.polygon_stipple;
  return polygons;
}

DrawState geometry_state(const Context& c) {
  DrawState state{.polygons = polygons_for(c)};
  for (int i = 0; i < limits::clip_planes; ++i) {
    if (c.transform.clips[i]) state.clip_planes.emplace_back(c.transform.clip_planes[i]);
  }
  state.normals = c.transform.normalize        ? NormalScaling::normalize
                  : c.transform.rescale_normal ? NormalScaling::rescale
                                               : NormalScaling::none;
  return state;
}

bool reads_normal(const std::optional<TexGen>& texgen) {
  return texgen && texgen->mode != TexGenMode::object_linear &&
         texgen->mode != TexGenMode::eye_linear;
}

}  // namespace

Lights lights_of(const LightingState& lighting) {
  Lights lights{.ambient = lighting.ambient};
  for (const LightState& state : lighting.lights) {
    if (!state.enabled) continue;
    Light& light = lights.sources.emplace_back(Light{
        .position = state.position.w == 0 ? state.position : state.position / state.position.w,
        .ambient = state.ambient,
        .diffuse = state.diffuse,
        .specular = state.specular,
        .attenuation = state.attenuation});
    if (state.spot_cutoff != 180) {
      light.spot = Spot{state.spot_direction, state.spot_cutoff, state.spot_exponent};
    }
  }
  return lights;
}

Material material_of(const MaterialState& material) {
  return {material.ambient, material.diffuse, material.specular, material.emission,
          material.shininess};
}

std::optional<Rect> scissor_of(const Context& c) {
  return c.scissor.enabled ? std::optional(c.scissor.box) : std::nullopt;
}

DrawState draw_state_of(const Context& c) {
  DrawState state = geometry_state(c);
  state.ops = fragment_ops_for(c, c.derived.target);
  if (needs_colors(state.ops)) {
    state.shading = shading_for(c, c.derived.units);
    if (c.fog.enabled) state.fog = c.fog.fog;
  }
  state.lines = {.width = std::min<float>(c.line.width, limits::line_width),
                 .smooth = c.line.smooth};
  if (c.line.is_stippled) state.lines.stipple = c.line.stipple;
  state.points = c.point.points;
  state.points.max_size = std::min<float>(state.points.max_size, limits::point_size);
  state.points.min_size = std::min(state.points.min_size, state.points.max_size);
  state.multisample = c.multisample.enabled;
  return state;
}

DrawState vertex_state_of(const Context& c) {
  std::vector<TextureUnit> units(limits::texture_units);
  for (int i = 0; i < limits::texture_units; ++i) units[i] = coordinate_unit(c, i);
  DrawState state = geometry_state(c);
  state.shading = shading_for(c, std::move(units));
  return state;
}

AttributeSet attributes_read(const Context& c, const DrawState& state) {
  AttributeSet set = bit(attribute::position);
  if (!needs_colors(state.ops)) return set;
  if (c.lighting.enabled) set |= bit(attribute::normal);
  if (!c.lighting.enabled || c.lighting.color_material) set |= bit(attribute::color);
  if (!c.lighting.enabled && c.fog.color_sum) set |= bit(attribute::secondary_color);
  if (c.fog.enabled && c.fog.source == GL_FOG_COORD) set |= bit(attribute::fog_coordinate);
  for (const TextureUnit& unit : c.derived.units) {
    set |= bit(attribute::texcoord + unit.uv_set);
    if (std::ranges::any_of(unit.texgen, reads_normal)) set |= bit(attribute::normal);
  }
  return set;
}

}  // namespace rc::gl
