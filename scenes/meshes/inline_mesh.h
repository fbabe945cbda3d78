// A mesh whose vertices are written in the scene.
#pragma once

#include <optional>

#include "scenes/document/document.h"
#include "scenes/meshes/mesh_asset.h"

namespace rc {

struct InlineMesh {
  std::optional<Node> positions, normals, uvs, uvs2, colors, indices, primitive;

  // Takes these keys from a `mesh`.
  explicit InlineMesh(Fields& fields);

  // Fails if it has any of them without `positions`.
  void refuse_strays() const;

  MeshAsset read() const;
};

}  // namespace rc
