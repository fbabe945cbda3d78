#include "models/summary.h"

#include <limits>

#include "models/model.h"

namespace rc {

ModelSummary summarize_model(const std::filesystem::path& path, Assets& assets) {
  const Model model = load_model(path, assets);
  constexpr double huge = std::numeric_limits<double>::infinity();
  ModelSummary summary{.lower = dvec3(huge), .upper = dvec3(-huge), .warnings = model.warnings};
  for (const ModelPart& part : model.parts) {
    summary.parts.push_back(part.name);
    summary.triangles += static_cast<std::int64_t>(part.mesh.triangle_count());
    for (const vec3& position : part.mesh.positions) {
      summary.lower = glm::min(summary.lower, model.origin + dvec3(position));
      summary.upper = glm::max(summary.upper, model.origin + dvec3(position));
    }
  }
  return summary;
}

}  // namespace rc
