#pragma once

#include "frame/mesh.h"
#include "frame/pbr/pbr.h"

namespace rc {

// A part's mesh as physically based shading takes it: with linear colours, and with tangents that
// follow the normal map's own UV set and transform.
class PbrPrimitives {
 public:
  // `normal_map` may be empty.
  PbrPrimitives(MeshHandle at_rest, PbrMap normal_map);

  // The mesh at rest, or a pose of it.
  PrimitivesHandle of(const MeshHandle& mesh) const {
    return mesh == at_rest_ ? prepared_ : prepare(mesh);
  }

 private:
  PrimitivesHandle prepare(MeshHandle mesh) const;

  MeshHandle at_rest_;
  PbrMap normal_map_;
  PrimitivesHandle prepared_;
};

}  // namespace rc
