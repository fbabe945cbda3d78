#include "models/materials/material_library.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "models/materials/color.h"
#include "models/parallel.h"

namespace rc::models {
namespace {

const MapSource* pointer_to(const std::optional<MapSource>& map) { return map ? &*map : nullptr; }

bool has_plain_uvs(const ModelMap& map) {
  return map.uv_set == 0 && map.uv_transform == glm::dmat3(1);
}

std::vector<const MapSource*> maps_to_read(const MaterialSource& source, MapChoice choice) {
  std::vector maps{source.classic_base(), pointer_to(source.opacity), source.find(PbrRole::normal),
                   pointer_to(source.bump)};
  if (choice == MapChoice::all) {
    for (const auto& [role, map] : source.maps) maps.push_back(&map);
    maps.insert(maps.end(), {pointer_to(source.roughness), pointer_to(source.metallic),
                             pointer_to(source.glossiness)});
  }
  std::erase(maps, nullptr);
  return maps;
}

// What only the physical form can show.
void note_physical_features(const MaterialSource& source, std::set<std::string_view>& features) {
  const auto note_if = [&](bool condition, std::string_view what) {
    if (condition) features.insert(what);
  };
  const PhysicalMaterial& physical = source.values.physical;
  note_if(source.maps.contains(PbrRole::emission) && !source.only_glows(), "emission maps");
  if (physical.unlit || source.only_glows()) return;
  note_if(physical.metallic > 0, "metals");
  note_if(
      source.maps.contains(PbrRole::metallic_roughness) || source.roughness || source.glossiness,
      "roughness maps");
  note_if(source.maps.contains(PbrRole::occlusion), "occlusion maps");
  note_if(physical.transmission > 0, "glass");
  note_if(physical.clearcoat > 0, "clear coats");
  note_if(physical.sheen_color != vec3(0), "sheen");
  note_if(physical.iridescence > 0, "iridescence");
  note_if(physical.anisotropy > 0, "anisotropy");
}

// Where the file doesn't say. The colours of the base map are no opacity, if it has an alpha.
ImageChannel channel_of_opacity(const DecodedImage& map, bool is_base) {
  const bool is_alpha =
      (is_base && map.format == TextureFormat::rgba) ||
      std::ranges::any_of(map.image.pixels, [](Rgba8 texel) { return texel.a != 255; });
  return is_alpha ? ImageChannel::alpha : ImageChannel::luminance;
}

// The colours of the classic form, which has no emission map and no switch for the lights.
void settle_colors(const MaterialSource& source, bool has_colors, ModelMaterial& material) {
  bool is_unlit = material.physical.unlit;
  if (source.maps.contains(PbrRole::emission)) {
    const vec3 factor = std::exchange(material.emission, std::nullopt).value_or(vec3(0));
    if (source.only_glows()) material.diffuse = vec4(factor, material.diffuse->a);
    is_unlit = is_unlit || source.only_glows();
  }
  if (has_colors) {
    material.unlit = material.unlit || is_unlit;
    material.physical.set_base_color(std::nullopt);
    if (material.diffuse) material.ambient.reset();
    material.diffuse.reset();
  } else if (is_unlit && material.diffuse && !material.unlit) {
    material.emission = *material.diffuse;
    material.diffuse = vec4(0, 0, 0, material.diffuse->a);
    material.ambient = material.specular = vec3(0);
  }
}

}  // namespace

std::size_t MaterialLibrary::request(const Primitive& mesh) {
  const MaterialSource& source = mesh.material ? sources_[*mesh.material] : plain_;
  const Use use{.material = mesh.material,
                .has_uvs = !mesh.uvs.empty(),
                .has_uvs2 = !mesh.uvs2.empty(),
                .has_colors = !mesh.colors.empty() && !source.only_glows(),
                .can_be_lit = mesh.topology == Topology::triangles || !mesh.normals.empty(),
                .is_twin = mesh.is_twin};
  const auto [known, is_new] = numbers_.try_emplace(use, variants_.size());
  if (is_new) {
    variants_.push_back({use, &source, source.uv_choice()});
    reading_.warnings.insert(source.warnings.begin(), source.warnings.end());
  }
  if (source.opacity) {
    for (const vec2& uv : mesh.uvs) variants_[known->second].uv_extent.add(dvec3(uv, 0));
  }
  return known->second;
}

std::optional<ModelMap> MaterialLibrary::Variant::place(const MapSource& map) const {
  const bool takes_first = map.uv_set == uvs.first;
  if (takes_first ? !use.has_uvs : map.uv_set != uvs.second || !use.has_uvs2) return std::nullopt;
  ModelMap placed{nullptr, map.sampler, takes_first ? 0 : 1};
  if (!takes_first || map.uv_transform != uvs.transform) {
    placed.uv_transform =
        map.uv_transform * (takes_first ? glm::inverse(uvs.transform) : glm::dmat3(1));
  }
  return is_finite(placed.uv_transform) ? std::optional(placed) : std::nullopt;
}

void MaterialLibrary::choose_maps() {
  maps_ = reading_.options.maps;
  if (maps_ == MapChoice::none || maps_ == MapChoice::all) return;
  std::set<std::string_view> left_out;
  for (const Variant& variant : variants_) {
    const MaterialSource& source = *variant.source;
    note_physical_features(source, left_out);
    for (const MapSource* map : {source.find(PbrRole::normal), pointer_to(source.bump)}) {
      const auto placed = map != nullptr ? variant.place(*map) : std::nullopt;
      if (placed && !has_plain_uvs(*placed)) left_out.insert("bumps that have UVs of their own");
    }
  }
  if (maps_ == MapChoice::as_needed) {
    maps_ = left_out.empty() ? MapChoice::classic : MapChoice::all;
  } else if (!left_out.empty() && reading_.options.warns_of_omissions) {
    reading_.warnings.insert(
        fmt::format("this technique leaves out its {}; the technique pbr (-t pbr) shows them",
                    fmt::join(left_out, ", ")));
  }
}

void MaterialLibrary::request_maps(Variant& variant) {
  const MaterialSource& source = *variant.source;
  for (const MapSource* map : maps_to_read(source, maps_)) {
    const std::optional<ModelMap> placed = variant.place(*map);
    const bool is_opacity = map == pointer_to(source.opacity);
    const bool is_baked = variant.tiles && (is_opacity || map == source.classic_base());
    if (!placed) {
      reading_.warnings.insert(
          fmt::format("{} is left out where the mesh has no UVs for it", map->name));
    } else if (has_plain_uvs(*placed) || is_baked || (maps_ == MapChoice::all && !is_opacity)) {
      images_.request(*map);
      variant.maps[map] = *placed;
    } else if (is_opacity) {
      reading_.warnings.insert(fmt::format(
          "the opacity map {} is left out; give it the base map's set of UVs", map->name));
    }
  }
}

std::optional<ModelMap> MaterialLibrary::loaded(const Variant& variant,
                                                const MapSource* map) const {
  const auto found = variant.maps.find(map);
  if (found == variant.maps.end()) return std::nullopt;
  ModelMap result = found->second;
  result.image = images_.get(*map);
  return result.image ? std::optional(result) : std::nullopt;
}

// With the file's channel and levels applied.
std::optional<ModelMap> MaterialLibrary::adjusted(const Variant& variant, const MapSource* map,
                                                  std::optional<ImageChannel> usual_channel) {
  std::optional<ModelMap> result = loaded(variant, map);
  if (!result) return result;
  if (const auto channel = map->channel ? map->channel : usual_channel) {
    result->image = images_.grey_of(result->image, *channel);
  }
  result->image = images_.with_levels(result->image, map->bias, map->gain);
  return result;
}

std::optional<ModelMap> MaterialLibrary::base_with_opacity(const Variant& variant) {
  const MaterialSource& source = *variant.source;
  std::optional<ModelMap> base = adjusted(variant, source.classic_base());
  std::optional<ModelMap> opacity = loaded(variant, pointer_to(source.opacity));
  if (opacity) {
    const bool is_base = base && base->image == opacity->image;
    opacity = adjusted(variant, &*source.opacity, channel_of_opacity(*opacity->image, is_base));
  }
  if (variant.tiles) {
    constexpr double fewest = 256;  // so that a small map can lie between the other's texels
    constexpr double most = 4096;
    glm::dvec2 texels(fewest);
    for (const auto* map : {&base, &opacity}) {
      if (*map) texels = glm::max(texels, glm::round(texels_across(**map)));
    }
    if (std::max(texels.x, texels.y) > 2 * most) {
      reading_.warnings.insert(
          fmt::format("{} and its base map lose detail; give the two one scale and offset",
                      source.opacity->name));
    }
    for (auto* map : {&base, &opacity}) {
      if (*map) *map = baked(**map, *variant.tiles, glm::min(texels, most));
    }
  }
  if (!opacity) return base;
  return ModelMap{images_.with_opacity(base ? base->image : nullptr, opacity->image),
                  base.value_or(*opacity).sampler};
}

// From the maps that other formats have in its place.
std::optional<ModelMap> MaterialLibrary::metallic_roughness(const Variant& variant) {
  const MaterialSource& source = *variant.source;
  if (auto map = loaded(variant, pointer_to(source.glossiness))) {
    map->image = images_.roughness_of(map->image, source.glossiness->scale);
    return map;
  }
  // One image for both is packed as glTF's is.
  const bool is_packed =
      source.metallic && source.roughness && source.metallic->name == source.roughness->name;
  using enum ImageChannel;
  const auto metallic =
      adjusted(variant, pointer_to(source.metallic), is_packed ? blue : luminance);
  const auto roughness =
      adjusted(variant, pointer_to(source.roughness), is_packed ? green : luminance);
  if (metallic && roughness &&
      (metallic->uv_set != roughness->uv_set ||
       metallic->uv_transform != roughness->uv_transform)) {
    reading_.warnings.insert(fmt::format("{} is laid out as {} is, and not by its own UVs",
                                         source.metallic->name, source.roughness->name));
  }
  std::optional<ModelMap> map = roughness ? roughness : metallic;
  if (map) {
    map->image = images_.metallic_roughness(metallic ? metallic->image : nullptr,
                                            roughness ? roughness->image : nullptr);
  }
  return map;
}

void MaterialLibrary::add_maps(const Variant& variant, ModelMaterial& material) {
  const MaterialSource& source = *variant.source;
  std::map<PbrRole, ModelMap> maps;
  for (const auto& [role, source_map] : source.maps) {
    if (auto map = adjusted(variant, &source_map)) {
      map->image = images_.with_scaled_slopes(map->image, source_map.scale);
      maps[role] = *map;
    }
  }
  if (auto bump = loaded(variant, pointer_to(source.bump))) {
    if (looks_like_normal_map(bump->image->image)) {
      bump->image = images_.with_scaled_slopes(bump->image, source.bump->scale);
      maps.try_emplace(PbrRole::normal, *bump);
    } else {
      material.height_map = adjusted(variant, &*source.bump);
    }
  }
  material.base_map = base_with_opacity(variant);
  if (loaded(variant, pointer_to(source.opacity))) maps[PbrRole::base] = *material.base_map;
  if (maps.contains(PbrRole::normal) && has_plain_uvs(maps[PbrRole::normal])) {
    material.normal_map = maps[PbrRole::normal];
  }
  if (maps_ != MapChoice::all) return;

  if (const auto map = metallic_roughness(variant)) maps[PbrRole::metallic_roughness] = *map;
  // Without its map, an emission factor would make the whole surface glow.
  if (source.maps.contains(PbrRole::emission) && !maps.contains(PbrRole::emission)) {
    material.physical.emission = vec3(0);
  }
  material.physical.maps = std::move(maps);
}

MapChoice MaterialLibrary::load() {
  for (Variant& variant : variants_) {
    const MaterialSource& source = *variant.source;
    if (!source.opacity || source.classic_base() == nullptr || !variant.use.has_uvs) continue;
    variant.tiles = tiles_to_bake(*source.classic_base(), *source.opacity, variant.uv_extent);
    if (variant.tiles) variant.uvs.transform = variant.tiles->uvs_to_unit;
  }
  choose_maps();
  if (maps_ != MapChoice::none) {
    for (Variant& variant : variants_) request_maps(variant);
  }
  images_.decode();
  for (Variant& variant : variants_) {
    ModelMaterial material = variant.source->values;
    material.double_sided = material.double_sided && !variant.use.is_twin;
    material.unlit = !variant.use.can_be_lit;
    settle_colors(*variant.source, variant.use.has_colors, material);
    material.physical.unlit = material.physical.unlit || !variant.use.can_be_lit;
    add_maps(variant, material);
    variant.material = std::make_shared<const ModelMaterial>(std::move(material));
  }
  return maps_;
}

void MaterialLibrary::apply(std::size_t number, Primitive& mesh) const {
  const Variant& variant = variants_[number];
  const MaterialSource& source = *variant.source;
  const ModelMaterial& material = *variant.material;
  if (const glm::dmat3 transform = variant.uvs.transform; transform != glm::dmat3(1)) {
    for (vec2& uv : mesh.uvs) uv = transform * dvec3(uv, 1);
  }
  const bool has_bumps = material.normal_map || material.physical.maps.contains(PbrRole::normal);
  const bool has_grain = maps_ == MapChoice::all && material.physical.anisotropy > 0;
  if (!has_bumps && !has_grain) mesh.tangents = {};
  // Seams that only the second set has would show in computed tangents.
  if (has_bumps && maps_ != MapChoice::all) mesh.uvs2 = {};
  if (!variant.use.has_colors) mesh.colors = {};
  const vec4 factor = source.has_linear_colors ? source.values.physical.base_color
                                               : source.values.diffuse.value_or(vec4(1));
  in_pieces(mesh.colors.size(), [&](Piece piece) {
    for (vec4& color : std::span(mesh.colors).subspan(piece.begin, piece.end - piece.begin)) {
      color = source.has_linear_colors ? encode_srgb(color * factor) : color * factor;
      if (material.alpha_mode == AlphaMode::opaque) color.a = 1;
    }
  });
}

}  // namespace rc::models
