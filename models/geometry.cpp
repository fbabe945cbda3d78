#include "models/geometry.h"

#include "models/meshes/steps.h"
#include "models/meshes/welding.h"

namespace rc::models {

dvec3 Extent::origin() const {
  if (lower.x > upper.x) return dvec3(0);
  const dvec3 centre = (lower + upper) / 2.0;
  return glm::length(centre) > 16 * glm::distance(lower, upper) ? centre : dvec3(0);
}

dvec3 origin_of(const std::vector<dvec3>& points) {
  Extent extent;
  for (const dvec3& point : points) extent.add(point);
  return extent.origin();
}

MeshData with_normals_and_welded(const MeshData& mesh) {
  Primitive primitive{mesh};
  add_missing_normals(primitive);
  weld(primitive);
  drop_unused_vertices(primitive);
  return std::move(static_cast<MeshData&>(primitive));
}

}  // namespace rc::models
