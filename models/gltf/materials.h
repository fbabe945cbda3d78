#pragma once

#include <map>

#include "models/gltf/document.h"

namespace rc::models {

// Reads each material once, and shares embedded images between them.
class GltfMaterials {
 public:
  // Materials are added to `used` as they are asked for.
  GltfMaterials(GltfDocument& document, std::vector<MaterialSource>& used)
      : document_(document), used_(used) {}

  // Its place in `used`. Without an index, that of glTF's default material.
  std::size_t use(const GltfJson& index);
  const MaterialSource& operator[](std::size_t place) const { return used_[place]; }

 private:
  MaterialSource read(const GltfJson& material);
  void read_metallic_roughness(const GltfJson& json, MaterialSource& source);
  void read_specular_glossiness(const GltfJson& json, MaterialSource& source);
  void read_extensions(const GltfJson& extensions, MaterialSource& source);
  void read_glass(const GltfJson& extensions, MaterialSource& source);
  void read_iridescence(const GltfJson& json, MaterialSource& source);
  void read_anisotropy(const GltfJson& json, MaterialSource& source);
  std::optional<MapSource> read_map(const GltfJson& info);
  std::optional<MapSource> read_physical_map(const GltfJson& info);
  MapSource read_image(std::int64_t index);

  GltfDocument& document_;
  std::vector<MaterialSource>& used_;
  std::map<std::int64_t, std::size_t> places_;
  std::map<std::int64_t, MapSource> images_;
};

}  // namespace rc::models
