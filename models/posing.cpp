#include "models/posing.h"

#include <algorithm>
#include <utility>

#include "models/materials/color.h"
#include "models/meshes/steps.h"
#include "models/parallel.h"

namespace rc {
namespace models {
namespace {

// In the pose in which a mesh was bound, every joint puts it in the same place, but for rounding.
bool move_as_one(const std::vector<dmat4>& joints, const Skin& skin) {
  const dmat4& first = joints[0];
  const double scale = glm::length(first[0]) + glm::length(first[1]) + glm::length(first[2]);
  double reach = 0;
  for (const Joint& joint : skin) {
    const double size = glm::length(joint.inverse_bind[0]);
    if (size > 0) reach = std::max(reach, glm::length(dvec3(joint.inverse_bind[3])) / size);
  }
  return std::ranges::all_of(joints, [&](const dmat4& joint) {
    for (int i = 0; i < 4; ++i) {
      if (!(glm::distance(joint[i], first[i]) <= 1e-5 * scale * (i == 3 ? reach : 1))) return false;
    }
    return true;
  });
}

// For a mesh whose morph targets say nothing of normals. Its creases stay where they were.
void renew_normals(MeshData& mesh) {
  std::vector<dvec3> sums(mesh.positions.size(), dvec3(0));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto at = [&](int corner) { return dvec3(mesh.positions[mesh.indices[i + corner]]); };
    const dvec3 facing = glm::cross(at(1) - at(0), at(2) - at(0));
    for (int corner = 0; corner < 3; ++corner) sums[mesh.indices[i + corner]] += facing;
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums[i] != dvec3(0)) mesh.normals[i] = unit_or_zero(sums[i]);
  }
}

}  // namespace

Bending::Bending(const Deformation& deformation, const Mounting& mounting, const Rig& rig,
                 const RigState& state)
    : deformation_(deformation), transform_(state.transforms[mounting.node] * mounting.instance) {
  const std::vector<double>& weights = state.weights[mounting.node];
  for (std::size_t i = 0; i < std::min(weights.size(), deformation.targets.size()); ++i) {
    if (weights[i] != 0) weights_.emplace_back(&deformation.targets[i], weights[i]);
  }
  if (!mounting.skin) return;
  // A skinned mesh follows its joints, not its node, which is often scaled or laid on its back.
  const Skin& skin = rig.skins[*mounting.skin];
  for (const Joint& joint : skin)
    joints_.push_back(state.transforms[joint.node] * joint.inverse_bind);
  if (deformation.influences.empty() || move_as_one(joints_, skin)) {
    transform_ = joints_[0];
    joints_.clear();
    return;
  }
  // The transform keeps the distance from zero, which floats would blur, and any mirroring.
  const double handedness = glm::determinant(glm::dmat3(joints_[0])) < 0 ? -1 : 1;
  transform_ = dmat4(1);
  transform_[0].x = handedness;
  transform_[3] = state.transforms[skin[0].node][3];
  for (dmat4& joint : joints_) {
    joint[3] -= dvec4(dvec3(transform_[3]), 0);
    for (int i = 0; i < 4; ++i) joint[i].x *= handedness;
  }
}

void Bending::morph(MeshData& mesh, std::size_t vertex) const {
  const auto offset = [&]<class Vector>(std::vector<Vector> MorphTarget::*list, Vector value) {
    for (const auto& [target, weight] : weights_) {
      if (!(target->*list).empty()) value += (target->*list)[vertex] * weight;
    }
    return value;
  };
  const auto shift = [&](auto list, auto& values) {
    if (!values.empty()) values[vertex] = offset(list, values[vertex]);
  };
  shift(&MorphTarget::positions, mesh.positions);
  shift(&MorphTarget::normals, mesh.normals);
  shift(&MorphTarget::uvs, mesh.uvs);
  shift(&MorphTarget::uvs2, mesh.uvs2);
  if (!mesh.tangents.empty())
    mesh.tangents[vertex] += vec4(offset(&MorphTarget::tangents, vec3(0)), 0);
  const vec4 change = mesh.colors.empty() ? vec4(0) : offset(&MorphTarget::colors, vec4(0));
  if (change == vec4(0)) return;
  const bool is_srgb = deformation_.has_srgb_colors;
  vec4& color = mesh.colors[vertex];
  color = glm::clamp((is_srgb ? linear_of(color) : color) + change, 0.0F, 1.0F);
  if (is_srgb) color = encode_srgb(color);
}

void Bending::skin(MeshData& mesh, std::size_t vertex) const {
  dmat4 blend(0);
  double total = 0;
  for (const std::vector<Influences>& list : deformation_.influences) {
    const auto& [joints, weights] = list[vertex];
    for (int i = 0; i < 4; ++i) {
      if (!(weights[i] > 0) || joints[i] >= joints_.size()) continue;
      blend += joints_[joints[i]] * double{weights[i]};
      total += weights[i];
    }
  }
  blend = total > 0 ? blend / total : joints_[0];
  mesh.positions[vertex] = blend * dvec4(mesh.positions[vertex], 1);
  if (!mesh.normals.empty()) {
    mesh.normals[vertex] = unit_or_zero(normal_matrix(blend) * dvec3(mesh.normals[vertex]));
  }
  if (!mesh.tangents.empty()) {
    vec4& tangent = mesh.tangents[vertex];
    tangent = vec4(unit_or_zero(glm::dmat3(blend) * dvec3(tangent)), tangent.w);
  }
}

void Bending::apply(MeshData& mesh) const {
  in_pieces(mesh.positions.size(), [&](Piece piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      if (!weights_.empty()) morph(mesh, i);
      if (!joints_.empty()) {
        skin(mesh, i);
      } else if (!mesh.normals.empty()) {
        mesh.normals[i] = unit_or_zero(mesh.normals[i]);
      }
    }
  });
  if (deformation_.is_faceted || (deformation_.has_computed_normals && !weights_.empty())) {
    renew_normals(mesh);
  }
}

}  // namespace models

ModelPose pose_model(const Model& model, double seconds) {
  ModelPose pose{.cameras = model.rig.cameras, .lights = model.rig.lights};
  for (const ModelPart& part : model.parts) pose.parts.push_back({part.mesh, part.transform});
  if (!model.clip) return pose;
  const models::RigState state =
      models::state_of(model.rig, &model.rig.clips[*model.clip], seconds);
  models::aim(pose.cameras, pose.lights, state);
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    const ModelPart& part = model.parts[i];
    const models::Bending bending(*part.deformation, part.mounting, model.rig, state);
    dmat4& transform = pose.parts[i].transform = bending.transform();
    transform[3] -= dvec4(model.origin, 0);
    // Clips hide things by scaling them to nothing, and a draw's matrix must have an inverse.
    const bool is_flat = !std::isnormal(glm::determinant(transform));
    if (bending.is_rigid() && !is_flat) continue;
    models::Primitive mesh{*part.mesh, part.name};
    bending.apply(mesh);
    if (is_flat) models::transform_mesh(mesh, std::exchange(transform, dmat4(1)));
    pose.parts[i].mesh = make_mesh(std::move(static_cast<MeshData&>(mesh)));
  }
  return pose;
}

}  // namespace rc
