#pragma once

#include <optional>

#include "frame/mesh.h"
#include "frame/pbr/pbr.h"

namespace rc {

// A part's mesh as physically based shading takes it: with linear colours, and with tangents that
// follow a map's own UV set and transform.
class PbrPrimitives {
 public:
  // The map needs no texture. Without one, no tangents are made.
  PbrPrimitives(MeshHandle at_rest, std::optional<PbrMap> tangent_map);

  // The mesh at rest, or a pose of it.
  PrimitivesHandle of(const MeshHandle& mesh) const {
    return mesh == at_rest_ ? prepared_ : prepare(mesh);
  }

 private:
  PrimitivesHandle prepare(MeshHandle mesh) const;

  MeshHandle at_rest_;
  std::optional<PbrMap> tangent_map_;
  PrimitivesHandle prepared_;
};

}  // namespace rc
