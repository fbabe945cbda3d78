#include "scenes/meshes/model_geometry.h"

#include <algorithm>

#include "base/errors.h"
#include "models/model.h"
#include "scenes/meshes/mesh_library.h"
#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

// Two-sided lighting trusts the winding, so it must agree with the normals that the file gives.
void agree_with_normals(MeshData& mesh) {
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    std::uint32_t* corners = &mesh.indices[i];
    const dvec3 origin = mesh.positions[corners[0]];
    const dvec3 facing = glm::cross(dvec3(mesh.positions[corners[1]]) - origin,
                                    dvec3(mesh.positions[corners[2]]) - origin);
    const vec3 normal =
        mesh.normals[corners[0]] + mesh.normals[corners[1]] + mesh.normals[corners[2]];
    if (glm::dot(facing, dvec3(normal)) < 0) std::swap(corners[0], corners[1]);
  }
}

}  // namespace

ModelGeometry load_model_geometry(const std::filesystem::path& path, Assets& assets,
                                  MapChoice /*maps*/, const std::optional<std::string>& clip) {
  if (clip) throw InputError("clips cannot be played yet");
  Model model = load_model(path, assets);
  float reach = 0;
  for (const ModelPart& part : model.parts) {
    for (const vec3& p : part.mesh.positions) {
      reach = std::max({reach, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
    }
  }
  const double unit = working_unit(reach);
  ModelGeometry geometry{.placement = dmat4(unit), .warnings = model.warnings};
  geometry.placement[3] = dvec4(model.origin, 1);
  for (ModelPart& part : model.parts) {
    for (vec3& position : part.mesh.positions) position = dvec3(position) / unit;
    agree_with_normals(part.mesh);
    if (part.material.alpha_mode == AlphaMode::opaque) {
      for (vec4& color : part.mesh.colors) color.a = 1;
    }
    geometry.triangles += static_cast<std::int64_t>(part.mesh.triangle_count());
    geometry.parts.push_back({part.name, std::make_shared<const ModelMaterial>(part.material),
                              make_mesh(std::move(part.mesh))});
  }
  return geometry;
}

ModelGeometry::Moment ModelGeometry::at(double /*seconds*/) const {
  Moment moment{.cameras = cameras, .lights = lights};
  for (const Part& part : parts) moment.parts.push_back({part.mesh, part.transform});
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
