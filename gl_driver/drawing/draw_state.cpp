#include "gl_driver/drawing/draw_state.h"

#include <algorithm>

#include "gl_driver/api/values.h"
#include "gl_driver/context.h"
#include "gl_driver/framebuffers/draw_ops.h"
#include "gl_driver/programs/user_shaders.h"

namespace rc::gl {
namespace {

using shader::Stage;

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
  if (c.lighting.enabled && !c.programs.has(Stage::vertex)) {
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

DrawState geometry_state(Context& c) {
  DrawState state{.polygons = polygons_for(c),
                  .clamps_depth = c.transform.clamps_depth,
                  .first_vertex_provokes = c.lighting.first_vertex_provokes,
                  .shaders = user_shaders(c)};
  const bool clips_by_planes = c.api.is_compatibility() && state.shaders.clip_distances == 0;
  for (int i = 0; clips_by_planes && i < limits::clip_distances; ++i) {
    if (c.transform.clips[i]) state.clip_planes.emplace_back(c.transform.clip_planes[i]);
  }
  state.normals = c.transform.normalize        ? NormalScaling::normalize
                  : c.transform.rescale_normal ? NormalScaling::rescale
                                               : NormalScaling::none;
  return state;
}

PointRasterization points_for(const Context& c) {
  PointRasterization points = c.point.points;
  points.max_size = std::min<float>(points.max_size, limits::point_size);
  points.min_size = std::min(points.min_size, points.max_size);
  points.sprite |= !c.api.is_compatibility();
  if (c.multisample.enabled && c.derived.target.samples > 1) points.smooth = false;  // 3.4.3
  if (c.programs.has(Stage::vertex)) points.attenuation = {1, 0, 0};
  return points;
}

// A vertex shader makes the coordinates by itself.
TextureUnit unit_for_vertex_stage(const Context& c, TextureUnit unit) {
  if (c.programs.has(Stage::vertex)) {
    unit.texgen = {};
    unit.matrix = mat4(1);
  }
  return unit;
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

std::vector<TextureUnit> units_of_draw(Context& c) {
  if (!c.api.is_compatibility()) return {};
  std::vector<TextureUnit> units;
  if (!c.programs.has(Stage::fragment)) {
    units = texture_units(c);
    if (!c.programs.has(Stage::vertex)) return units;
    for (TextureUnit& unit : units) unit = unit_for_vertex_stage(c, unit);
    return units;
  }
  for (int i = 0; i < limits::texture_units; ++i) {
    if ((c.programs.executable->texcoords_read >> i & 1) == 0) continue;
    units.push_back(unit_for_vertex_stage(c, coordinate_unit(c, i)));
    units.back().point_sprite =
        c.point.points.sprite && c.textures.units[i].environment.point_sprite;
  }
  return units;
}

DrawState draw_state_of(Context& c) {
  DrawState state = geometry_state(c);
  state.ops = fragment_ops_for(c, c.derived.target);
  if (needs_colors(state.ops) || state.shaders.program) {
    state.shading = shading_for(c, c.derived.units);
    if (c.fog.enabled && !c.programs.has(Stage::fragment)) state.fog = c.fog.fog;
  }
  state.lines = {.width = std::min<float>(c.line.width, limits::line_width),
                 .smooth = c.line.smooth};
  if (c.line.is_stippled) state.lines.stipple = c.line.stipple;
  state.points = points_for(c);
  state.multisample = c.multisample.enabled;
  return state;
}

DrawState vertex_state_of(Context& c) {
  std::vector<TextureUnit> units(limits::texture_units);
  for (int i = 0; i < limits::texture_units; ++i)
    units[i] = unit_for_vertex_stage(c, coordinate_unit(c, i));
  DrawState state = geometry_state(c);
  if (!state.shaders.has(Stage::vertex)) state.shaders = {};
  state.shading = shading_for(c, std::move(units));
  return state;
}

AttributeSet attributes_read(const Context& c, const DrawState& state) {
  if (c.programs.has(Stage::vertex)) return c.programs.executable->attributes;
  if (c.feedback.mode != GL_RENDER) return fixed_attributes;
  const bool has_fragment_shader = c.programs.has(Stage::fragment);
  AttributeSet set = bit(attribute::position);
  if (!needs_colors(state.ops) && !has_fragment_shader) return set;
  if (c.lighting.enabled) set |= bit(attribute::normal);
  if (!c.lighting.enabled || c.lighting.color_material) set |= bit(attribute::color);
  if (!c.lighting.enabled && (c.fog.color_sum || has_fragment_shader))
    set |= bit(attribute::secondary_color);
  if ((c.fog.enabled || has_fragment_shader) && c.fog.source == GL_FOG_COORD)
    set |= bit(attribute::fog_coordinate);
  for (const TextureUnit& unit : c.derived.units) {
    set |= bit(attribute::texcoord + unit.uv_set);
    if (std::ranges::any_of(unit.texgen, reads_normal)) set |= bit(attribute::normal);
  }
  return set;
}

}  // namespace rc::gl
