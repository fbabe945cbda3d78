#pragma once

#include <cstdint>
#include <vector>

#include "scenes/meshes/mesh_asset.h"

namespace rc {

// The borders of the asset's surfaces and its creases of more than `angle` degrees or, at 0, every
// edge of its polygons: at rest, or in a moment of its clip. Null if there are none.
MeshHandle edge_lines(const MeshAsset& model, double angle,
                      const ModelGeometry::Moment* moment = nullptr);

// The same lines as each part's own vertices: the places of their two ends among its indices.
using EdgeCorners = std::vector<std::vector<std::uint32_t>>;
EdgeCorners edge_corners(const MeshAsset& model, double angle,
                         const ModelGeometry::Moment* moment = nullptr);

}  // namespace rc
