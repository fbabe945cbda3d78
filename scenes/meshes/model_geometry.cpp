#include "scenes/meshes/model_geometry.h"

#include <algorithm>

#include "models/model.h"
#include "scenes/meshes/mesh_library.h"
#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

// How far from the model's origin its parts reach, along any axis.
double reach_of(const ModelPose& pose) {
  double reach = 0;
  for (const auto& [mesh, transform] : pose.parts) {
    for (const vec3& corner : {mesh->bounds().lower, mesh->bounds().upper}) {
      const dvec3 size = glm::abs(dvec3(transform * dvec4(corner, 1)));
      reach = std::max({reach, size.x, size.y, size.z});
    }
  }
  return reach;
}

dmat4 divided(const dmat4& transform, double unit) {
  return dmat4(glm::dmat3(1 / unit)) * transform;
}

// A mesh that is in its place already is itself divided by the unit, so that floats do well with
// it.
ModelGeometry::Part part_in_unit(const ModelPart& part, double unit, bool is_still) {
  if (unit == 1 || !is_still || part.transform != dmat4(1)) {
    return {part.name,          part.material, part.mesh, divided(part.transform, unit),
            part.point_spacing, part.applied};
  }
  MeshData mesh = *part.mesh;
  for (vec3& position : mesh.positions) position = dvec3(position) / unit;
  return {part.name,
          part.material,
          make_mesh(std::move(mesh)),
          dmat4(1),
          part.point_spacing / unit,
          part.applied / unit};
}

}  // namespace

ModelGeometry load_model_geometry(const std::filesystem::path& path, Assets& assets,
                                  const ModelOptions& options) {
  const auto model = std::make_shared<const Model>(load_model(path, assets, options));
  const ModelPose start = pose_model(*model, 0);
  const double unit = working_unit(reach_of(start));
  ModelGeometry geometry{.placement = dmat4(unit),
                         .cameras = start.cameras,
                         .lights = start.lights,
                         .warnings = model->warnings,
                         .maps = model->maps,
                         .nodes = model->rig.nodes};
  geometry.placement[3] = dvec4(model->origin, 1);
  for (const ModelPart& part : model->parts) {
    geometry.parts.push_back(part_in_unit(part, unit, !options.clip));
    geometry.parts.back().number = geometry.part_nodes.size();
    geometry.part_nodes.push_back(part.mounting.node);
    geometry.triangles += static_cast<std::int64_t>(part.mesh->primitive_count());
  }
  if (!model->clip) return geometry;
  geometry.model = model;
  geometry.clip_seconds = model->rig.clips[*model->clip].seconds;
  return geometry;
}

ModelGeometry::Moment ModelGeometry::at(double seconds) const {
  if (!model) {
    Moment moment{.cameras = cameras, .lights = lights};
    for (const Part& part : parts) moment.parts.push_back({part.mesh, part.transform});
    return moment;
  }
  ModelPose pose = pose_model(*model, seconds);
  Moment moment{.cameras = std::move(pose.cameras), .lights = std::move(pose.lights)};
  for (const Part& part : parts) {
    const auto& [mesh, transform] = pose.parts[part.number];
    moment.parts.push_back({mesh, divided(transform, placement[0].x)});
  }
  return moment;
}

MeshHandle prepared_like(const Mesh& prepared, const MeshHandle& posed) {
  const bool adds_tangents = posed->tangents.empty() && !prepared.tangents.empty();
  if (!adds_tangents && posed->colors.empty() == prepared.colors.empty()) return posed;
  MeshData mesh = *posed;
  if (prepared.colors.empty()) mesh.colors.clear();
  return make_mesh(adds_tangents ? with_tangents(std::move(mesh)) : std::move(mesh));
}

}  // namespace rc
