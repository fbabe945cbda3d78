#include "scenes/objects/pass.h"

namespace rc {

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

DrawState state_of(const Pass& pass, const Material& material, const View& view, const Pose& pose) {
  DrawState state{.ops = static_cast<const FragmentOps&>(pass),
                  .polygons = {pass.cull, pass.front_face, pass.polygon_offset}};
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
  if (const auto& fog = pass.fog) {
    state.fog =
        Fog{fog->mode, fog->color, static_cast<float>(fog->density * view.unit),
            static_cast<float>(fog->start / view.unit), static_cast<float>(fog->end / view.unit)};
  }
  shading.units.assign(pass.units.begin(), pass.units.end());
  for (std::size_t i = 0; i < pass.units.size(); ++i) {
    for (int axis = 0; axis < 4; ++axis) {
      const auto& generator = pass.units[i].generators[axis];
      if (generator) shading.units[i].texgen[axis] = resolve(*generator, view, pose);
    }
  }
  return state;
}

}  // namespace rc
