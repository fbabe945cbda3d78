#pragma once

#include <optional>

#include "models/gltf/materials.h"

namespace rc::models {

// Each primitive takes only the vertices that it uses, so many can share one buffer.
class GltfMeshes {
 public:
  GltfMeshes(GltfDocument& document, GltfMaterials& materials, std::optional<std::size_t> variant)
      : document_(document), materials_(materials), variant_(variant) {}

  // Without `is_morphed`, the morph targets are left in the file.
  std::vector<Primitive> read(std::int64_t index, bool is_morphed);

 private:
  Primitive read_primitive(const GltfJson& json, bool is_morphed);

  GltfDocument& document_;
  GltfMaterials& materials_;
  std::optional<std::size_t> variant_;
  Renumbering renumbering_;
  std::int64_t elements_ = 0;
};

}  // namespace rc::models
