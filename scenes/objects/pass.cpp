#include "scenes/objects/pass.h"

#include <algorithm>

namespace rc {
namespace {

void take_map(const PassMap& map, TextureUnit& unit) {
  unit.texture = map.texture;
  unit.uv_set = std::max(unit.uv_set, map.uv_set);
  unit.matrix = unit.matrix * map.matrix;
}

}  // namespace

// A plane is a row vector: it follows a point's transform backward.
TexGen resolve(const Generator& generator, const View& view, const Pose& pose) {
  const dvec4& plane = generator.plane;
  if (generator.mode == TexGenMode::object_linear) {
    return {generator.mode, plane * pose.mesh_to_object};
  }
  if (generator.space == PlaneSpace::eye) {
    return {generator.mode, plane * dvec4(dvec3(view.unit), 1)};
  }
  const bool is_world = generator.space == PlaneSpace::world;
  const dvec4 in_world = is_world ? plane : plane * glm::inverse(pose.object_to_world);
  return {generator.mode, in_world * view.eye_to_world};
}

DrawState state_of(const Pass& pass, const Material& material, const PassMaps& maps,
                   const View& view, const Pose& pose) {
  DrawState state{
      .ops = static_cast<const FragmentOps&>(pass),
      .polygons = {
          pass.cull, pass.front_face, pass.polygon_offset, {pass.polygon_mode, pass.polygon_mode}}};
  if (const auto& stipple = pass.line_stipple) {
    state.lines.stipple = {stipple->factor * view.sample_grid, stipple->pattern};
  }
  if (pass.point_attenuation) {
    state.points.attenuation = view.attenuation_in_eye_space(*pass.point_attenuation);
  }
  state.points.sprite = std::ranges::any_of(pass.units, &PassUnit::point_sprite);
  state.points.sprite_t_rises = state.points.sprite;  // so that its picture is upright
  if (pass.fog) state.fog = view.in_eye_space(*pass.fog);
  for (const dvec4& plane : pass.clip_planes) {
    state.clip_planes.emplace_back(plane * view.eye_to_world / view.unit);
  }

  FixedFunction& shading = state.shading.emplace<FixedFunction>();
  shading.color = pass.color;
  shading.separate_specular = pass.separate_specular;
  shading.shade_model = pass.shade_model;
  if (pass.lighting) {
    shading.lighting = Lighting{view.lights, material, pass.color_material, pass.two_side};
  }
  shading.units.assign(pass.units.begin(), pass.units.end());
  for (std::size_t i = 0; i < pass.units.size(); ++i) {
    if (const auto& key = pass.units[i].map) take_map(maps.at(*key), shading.units[i]);
    for (int axis = 0; axis < 4; ++axis) {
      const auto& generator = pass.units[i].generators[axis];
      if (generator) shading.units[i].texgen[axis] = resolve(*generator, view, pose);
    }
  }
  return state;
}

}  // namespace rc
