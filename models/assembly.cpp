// From a reader's source to a model's parts.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "base/errors.h"
#include "models/geometry.h"
#include "models/materials/material_library.h"
#include "models/meshes/welding.h"
#include "models/parallel.h"
#include "models/posing.h"
#include "models/source.h"

namespace rc::models {
namespace {

struct Placed {
  Primitive* primitive;
  Mounting mounting;
  dmat4 transform;
  std::size_t job = 0;
};

// The making of one mesh, for one part or for many.
struct MeshJob {
  Primitive* primitive;
  dmat4 transform;
  std::size_t material;
  ModelPart result;
};

void prepare_meshes(ModelSource& source, Warnings& warnings) {
  std::int64_t elements = 0;
  std::int64_t parts = 0;
  for (std::vector<Primitive>& mesh : source.meshes) {
    for (Primitive& primitive : mesh) mend_attributes(primitive, warnings);
    separate_twins(mesh, [&](const Primitive& primitive) {
      return !primitive.material || source.materials[*primitive.material].values.double_sided;
    });
    for (Primitive& primitive : mesh) triangulate(primitive);
    std::erase_if(mesh, [](const Primitive& primitive) { return primitive.element_count() == 0; });
  }
  for (const Placement& placement : source.placements) {
    check_part_count(parts += std::ssize(source.meshes[placement.mesh]));
    for (const Primitive& primitive : source.meshes[placement.mesh]) {
      check_element_count(elements += primitive.element_count());
    }
  }
  if (parts == 0) refuse_empty_model();
}

// Lines and points can be lit only by the file's own normals. Some scanners write zeros for them.
void drop_useless_normals(Primitive& mesh) {
  if (mesh.topology == Topology::triangles) return;
  if (2 * std::ranges::count(mesh.normals, vec3(0)) > std::ssize(mesh.normals)) mesh.normals = {};
}

// A still model's skins and morph targets are applied now, to copies that go in `bent`.
std::vector<Placed> place_primitives(ModelSource& source, const RigState& state, bool is_still,
                                     std::deque<Primitive>& bent) {
  std::vector<Placed> placed;
  for (const auto& [mesh, mounting] : source.placements) {
    for (Primitive& primitive : source.meshes[mesh]) {
      const Bending bending(primitive.deformation, mounting, source.rig, state);
      placed.push_back({&primitive, mounting, bending.transform()});
      placed.back().mounting.node = primitive.node.value_or(mounting.node);
      if (!is_finite(bending.transform())) {
        throw InputError(fmt::format("{}: its node's transform overflows", primitive.name));
      }
      if (!is_still || bending.is_rigid()) continue;
      Primitive& copy = *(placed.back().primitive = &bent.emplace_back(primitive));
      bending.apply(copy);
      copy.deformation = {};
      Warnings unused;
      mend_attributes(copy, unused);
    }
  }
  return placed;
}

dvec3 common_origin(const std::vector<Placed>& placed) {
  std::map<const Primitive*, Bounds> known;
  Extent extent;
  for (const Placed& item : placed) {
    const auto [entry, is_new] = known.try_emplace(item.primitive);
    if (is_new) entry->second = item.primitive->bounds();
    extent.add(dvec3(item.transform * dvec4(entry->second.lower, 1)));
    extent.add(dvec3(item.transform * dvec4(entry->second.upper, 1)));
  }
  return extent.origin();
}

// A still mesh that one node shows is moved to its place, in double precision. So is a copy that a
// node presses flat, since a draw's matrix must have an inverse. Other nodes share their mesh.
// Afterwards each of `placed` has its job, and the part of its transform that the job leaves over.
std::vector<MeshJob> plan_meshes(std::vector<Placed>& placed, bool is_still,
                                 MaterialLibrary& materials) {
  std::map<const Primitive*, std::size_t> uses;
  for (const Placed& item : placed) {
    if (++uses[item.primitive] == 1) drop_useless_normals(*item.primitive);
  }
  std::vector<MeshJob> jobs;
  std::map<const Primitive*, std::size_t> shared_jobs;
  for (Placed& item : placed) {
    const bool is_shared =
        uses[item.primitive] > 1 && std::isnormal(glm::determinant(item.transform));
    const bool stays = is_shared || !is_still;
    item.job =
        stays ? shared_jobs.try_emplace(item.primitive, jobs.size()).first->second : jobs.size();
    if (item.job < jobs.size()) continue;
    jobs.push_back({item.primitive, stays ? dmat4(1) : std::exchange(item.transform, dmat4(1)),
                    materials.request(*item.primitive)});
  }
  return jobs;
}

ModelPart finish_mesh(Primitive mesh, const MeshJob& job, const MaterialLibrary& materials) {
  const ModelMaterial& material = *materials.get(job.material);
  materials.apply(job.material, mesh);
  transform_mesh(mesh, job.transform);
  if (std::ranges::any_of(mesh.tangents, [](const vec4& t) { return vec3(t) == vec3(0); })) {
    mesh.tangents = {};
  }
  if (mesh.topology == Topology::triangles) {
    const bool is_soup = mesh.positions.size() > mesh.indices.size() / 2;
    mesh.deformation.has_computed_normals = mesh.normals.empty();
    add_missing_normals(mesh);
    reconcile_winding(mesh, material.double_sided);
    // Tangents are smooth only across the vertices that faces share.
    if (is_soup || !mesh.uvs.empty()) weld(mesh);
  }
  ModelPart part{.name = mesh.name,
                 .material = materials.get(job.material),
                 .applied = glm::dmat3(job.transform)};
  if (mesh.topology == Topology::points) part.point_spacing = point_spacing(mesh.positions);
  part.deformation = std::make_shared<const Deformation>(std::move(mesh.deformation));
  part.mesh = make_mesh(std::move(static_cast<MeshData&>(mesh)));
  return part;
}

void run_jobs(std::vector<MeshJob>& jobs, bool is_still, const MaterialLibrary& materials) {
  std::map<const Primitive*, std::size_t> uses;
  for (const MeshJob& job : jobs) {
    ++uses[job.primitive];
    if (is_still) job.primitive->deformation = {};
  }
  side_by_side(jobs.size(), [&](std::size_t i) {
    Primitive& mesh = *jobs[i].primitive;
    const bool is_only_use = uses.at(&mesh) == 1;
    jobs[i].result =
        finish_mesh(is_only_use ? std::move(mesh) : Primitive(mesh), jobs[i], materials);
  });
}

}  // namespace

Model assemble(ModelSource source, const Reading& reading) {
  Model model{.clip = chosen_clip(source.rig.clips, reading.options),
              .variants = std::move(source.variants)};
  chosen_variant(model.variants, reading.options);  // refuses one of a format that has none
  const bool is_still = !model.clip;
  prepare_meshes(source, reading.warnings);
  const RigState state = state_of(source.rig);
  std::deque<Primitive> bent;
  std::vector<Placed> placed = place_primitives(source, state, is_still, bent);
  model.origin = common_origin(placed);
  for (Placed& item : placed) item.transform[3] -= dvec4(model.origin, 0);

  MaterialLibrary materials(source.materials, reading);
  std::vector<MeshJob> jobs = plan_meshes(placed, is_still, materials);
  model.maps = materials.load();
  run_jobs(jobs, is_still, materials);
  for (const Placed& item : placed) {
    ModelPart& part = model.parts.emplace_back(jobs[item.job].result);
    part.transform = item.transform;
    part.mounting = item.mounting;
  }
  model.rig = std::move(source.rig);
  aim(model.rig.cameras, model.rig.lights, state);
  return model;
}

}  // namespace rc::models
