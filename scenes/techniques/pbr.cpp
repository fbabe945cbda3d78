// glTF's metallic-roughness model. The scene's material overrides the file's key by key.
#include "frame/pbr/pbr.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "frame/pbr/color.h"
#include "models/parallel.h"
#include "scenes/techniques/part_resources.h"
#include "scenes/techniques/pbr_glass.h"
#include "scenes/techniques/pbr_primitives.h"

namespace rc {
namespace {

TextureHandle texture_for(PbrRole role, TextureSource& source) {
  return is_srgb(role) ? source.srgb_texture() : source.texture();
}

// Large textures take long to halve, so they are made side by side.
void make_model_textures(PartResources& resources) {
  using Use = std::pair<TextureSource*, PbrRole>;
  std::vector<Use> uses;  // one for each source, since a source is for one thread at a time
  for (const auto& [role, map] : resources.material().file->physical.maps) {
    TextureSource* source = &resources.textures().of_model(map);
    if (std::ranges::count(uses, source, &Use::first) == 0) uses.emplace_back(source, role);
  }
  models::side_by_side(uses.size(),
                       [&](std::size_t i) { texture_for(uses[i].second, *uses[i].first); });
}

// A scene's map takes neither the UV set nor the transform of the one that it replaces.
PbrMaps maps_of(PartResources& resources) {
  const PartMaterial& material = resources.material();
  make_model_textures(resources);
  PbrMaps maps;
  for (const auto& [role, map] : material.file->physical.maps) {
    maps[role] = {texture_for(role, resources.textures().of_model(map)), map.uv_set,
                  mat3(map.uv_transform)};
  }
  const auto take = [&](PbrRole role, MaterialMap key) {
    if (!material.is_given(name_of(key))) return;
    resources.require_uvs();
    maps[role] = {texture_for(role, *material.map(key))};
  };
  take(PbrRole::base, MaterialMap::base_map);
  take(PbrRole::normal, MaterialMap::normal_map);
  for (std::size_t i = 0; i < material.maps.size(); ++i) {
    const auto key = static_cast<MaterialMap>(i);
    if (const auto role = physical_role(key)) take(*role, key);
  }
  return maps;
}

// What the file says, or else what lets the scene's maps speak for themselves.
Animated<PbrFactors> factors_of_file(const PartMaterial& material, bool has_colors) {
  const PhysicalMaterial& file = material.file->physical;
  const MaterialFactors& plain = material.factors.initial();
  Animated<PbrFactors> animated = material.physical;
  PbrFactors& factors = animated.initial();
  if (!file.has_base_color && !has_colors) factors.base_color = linear_of(plain.diffuse);
  if (!file.has_roughness) factors.roughness = plain.roughness;
  if (material.is_given("metallic_roughness_map")) factors.metallic = factors.roughness = 1;
  if (material.is_given("emission_map")) factors.emission = vec3(1);
  return animated;
}

// Which factors the scene gives. They may follow keys, so each frame takes them anew.
struct GivenFactors {
  bool diffuse, emission, roughness;

  PbrFactors over(PbrFactors factors, const MaterialFactors& scene) const {
    if (diffuse) factors.base_color = linear_of(scene.diffuse);
    if (emission) factors.emission = linear_of(scene.emission);
    if (roughness) factors.roughness = std::min(scene.roughness, 1.0F);
    factors.metallic = scene.metallic.value_or(factors.metallic);
    factors.ior = scene.ior.value_or(factors.ior);
    return factors;
  }
};

// Without a map, anisotropy lies along u.
std::optional<PbrMap> map_for_tangents(const PbrMaps& maps, bool is_anisotropic) {
  for (const PbrRole role : {PbrRole::normal, PbrRole::clearcoat_normal}) {
    if (maps[role]) return maps[role];
  }
  return is_anisotropic ? std::optional(maps[PbrRole::anisotropy]) : std::nullopt;
}

// Takes anisotropy away from a mesh that has no direction for it.
bool settle_anisotropy(PartResources& resources, Animated<PbrFactors>& factors) {
  if (!factors.is_ever([](const PbrFactors& at) { return at.anisotropy > 0; })) return false;
  const Mesh& mesh = *resources.part().mesh;
  if (mesh.topology == Topology::triangles && !(mesh.tangents.empty() && mesh.uvs.empty()))
    return true;
  resources.warn("anisotropy is left out where a mesh has no triangles with tangents or UVs");
  factors.then([](PbrFactors& at, double /*time*/) { at.anisotropy = 0; });
  return false;
}

std::optional<PbrGlass> glass_of(PartResources& resources, const PbrFactors& of_file,
                                 GivenFactors given) {
  const PartMaterial& material = resources.material();
  if (!material.physical.is_ever([](const PbrFactors& at) { return at.transmission > 0; }))
    return std::nullopt;
  return PbrGlass(resources, material.factors.is_ever([&](const MaterialFactors& scene) {
    return given.over(of_file, scene).roughness > PbrGlass::least_blurring_roughness;
  }));
}

}  // namespace

Effect prepare_pbr(PartResources& resources) {
  const PartMaterial& material = resources.material();
  Part& part = resources.part();
  const bool is_unlit = material.file->physical.unlit;
  PbrMaps maps = maps_of(resources);

  // Only triangles have tangents. Lit lines and points say so if the scene asks for bumps.
  const bool has_faces = part.mesh->topology == Topology::triangles;
  const bool takes_bumps = has_faces || !is_unlit;
  if (takes_bumps && material.is_given("normal_map")) resources.require_triangles();

  std::function<NormalMap(const MaterialFactors&)> from_heights;
  if (takes_bumps && !maps[PbrRole::normal] && resources.has(MaterialMap::height_map) &&
      !part.mesh->uvs.empty()) {
    from_heights = resources.normal_map();
  }
  if (!has_faces) maps[PbrRole::normal] = maps[PbrRole::clearcoat_normal] = {};
  Animated<PbrFactors> of_file =
      factors_of_file(material, maps[PbrRole::base] || !part.mesh->colors.empty());
  const PbrPrimitives primitives(part.mesh,
                                 map_for_tangents(maps, settle_anisotropy(resources, of_file)));
  if (const auto& heights = material.file->height_map;
      from_heights && heights && !material.is_given("height_map")) {
    maps[PbrRole::normal] = {nullptr, heights->uv_set, mat3(heights->uv_transform)};
  }
  const GivenFactors given{material.is_given("diffuse"), material.is_given("emission"),
                           material.is_given("roughness")};
  const bool is_opaque = !part.is_translucent && !part.cutoff;
  const std::optional<PbrGlass> glass =
      is_unlit ? std::nullopt : glass_of(resources, of_file.initial(), given);
  const float metallic = given.over(of_file.initial(), material.factors.initial()).metallic;
  part.is_window =
      glass && !maps[PbrRole::transmission] && !of_file.is_ever([&](const PbrFactors& at) {
        return at.thickness > 0 || at.transmission * (1 - metallic) <= 0.5F;
      });

  return [=](Instance& instance) {
    Pbr shading = instance.view.physical;
    shading.factors = given.over(of_file.at(instance.view.time), instance.factors);
    shading.maps = maps;
    shading.flip_green = instance.factors.flip_green && !from_heights;
    if (from_heights)
      shading.maps[PbrRole::normal].texture = from_heights(instance.factors).texture;
    shading.vertex_colors = !instance.mesh->colors.empty();
    shading.two_side = instance.two_side;
    shading.is_opaque = is_opaque;
    shading.output = is_unlit ? PbrOutput::unlit : PbrOutput::shaded;
    if (glass) {
      glass->add(std::move(shading), instance);
    } else {
      instance.add(std::move(shading));
    }
    const PrimitivesHandle prepared = primitives.of(instance.mesh);
    for (TechniquePass& pass : instance.passes) pass.primitives = prepared;
  };
}

}  // namespace rc
