// Where a rig puts its nodes at a time, and what that does to a mesh.
#pragma once

#include <optional>
#include <vector>

#include "models/meshes/primitive.h"
#include "models/model.h"

namespace rc::models {

struct RigState {
  std::vector<dmat4> transforms;             // of each node, to the file's coordinates
  std::vector<std::vector<double>> weights;  // of each node's morph targets
};

// Without a clip, the rig is at rest.
RigState state_of(const Rig& rig, const Clip* clip = nullptr, double seconds = 0);

dmat4 local_transform(const ModelNode& node);

// Gives each its pose.
void aim(std::vector<ModelCamera>& cameras, std::vector<ModelLight>& lights, const RigState& state);

// What moves one placed mesh.
class Bending {
 public:
  Bending(const Deformation& deformation, const Mounting& mounting, const Rig& rig,
          const RigState& state);

  // If so, the transform alone places the mesh.
  bool is_rigid() const { return joints_.empty() && weights_.empty(); }

  // From the mesh, after apply(), to the file's coordinates.
  const dmat4& transform() const { return transform_; }

  void apply(MeshData& mesh) const;

 private:
  void morph(MeshData& mesh, std::size_t vertex) const;
  void skin(MeshData& mesh, std::size_t vertex) const;

  const Deformation& deformation_;
  std::vector<std::pair<const MorphTarget*, float>> weights_;
  std::vector<dmat4> joints_;
  dmat4 transform_{1};
};

}  // namespace rc::models
