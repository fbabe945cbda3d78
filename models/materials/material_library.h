// Makes each material once for each kind of mesh that uses it.
#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "models/materials/map_images.h"
#include "models/materials/tile_baking.h"

namespace rc::models {

class MaterialLibrary {
 public:
  MaterialLibrary(const std::vector<MaterialSource>& sources, const Reading& reading)
      : sources_(sources), reading_(reading), images_(reading) {}

  // Returns the number for get() and apply(), which can be called after load().
  std::size_t request(const Primitive& mesh);

  // Reads the images, and returns which: the options' choice, with `as_needed` settled.
  MapChoice load();

  const std::shared_ptr<const ModelMaterial>& get(std::size_t number) const {
    return variants_[number].material;
  }

  // What a material does to its mesh's vertices.
  void apply(std::size_t number, Primitive& mesh) const;

 private:
  struct Use {
    std::optional<std::size_t> material;
    bool has_uvs;
    bool has_uvs2;
    bool has_colors;
    bool can_be_lit;
    bool is_twin;

    auto members() const {
      return std::tie(material, has_uvs, has_uvs2, has_colors, can_be_lit, is_twin);
    }
    bool operator<(const Use& other) const { return members() < other.members(); }
  };

  struct Variant {
    Use use;
    const MaterialSource* source;
    UvChoice uvs;
    Extent uv_extent;                           // of its meshes, if it has an opacity map
    std::optional<Tiles> tiles;                 // if that map must be baked
    std::map<const MapSource*, ModelMap> maps;  // those that can be drawn
    std::shared_ptr<const ModelMaterial> material;

    // Without its image. Empty if the mesh has no UVs for it.
    std::optional<ModelMap> place(const MapSource& map) const;
  };

  void choose_maps();
  void request_maps(Variant& variant);
  std::optional<ModelMap> loaded(const Variant& variant, const MapSource* map) const;
  std::optional<ModelMap> adjusted(const Variant& variant, const MapSource* map,
                                   std::optional<ImageChannel> usual_channel = std::nullopt);
  std::optional<ModelMap> base_with_opacity(const Variant& variant);
  std::optional<ModelMap> metallic_roughness(const Variant& variant);
  void add_maps(const Variant& variant, ModelMaterial& material);

  const std::vector<MaterialSource>& sources_;
  const Reading& reading_;
  const MaterialSource plain_;
  MapImages images_;
  std::map<Use, std::size_t> numbers_;
  std::vector<Variant> variants_;
  MapChoice maps_ = MapChoice::none;
};

}  // namespace rc::models
