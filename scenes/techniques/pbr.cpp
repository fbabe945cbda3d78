// glTF's metallic-roughness model. The scene's material overrides the file's key by key.
#include "frame/pbr/pbr.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "frame/pbr/color.h"
#include "models/parallel.h"
#include "scenes/techniques/part_resources.h"
#include "scenes/techniques/pbr_primitives.h"

namespace rc {
namespace {

TextureHandle texture_for(PbrRole role, TextureSource& source) {
  return is_srgb(role) ? source.srgb_texture() : source.texture();
}

// Large textures take long to copy and to halve, so they are made side by side.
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
  take(PbrRole::metallic_roughness, MaterialMap::metallic_roughness_map);
  take(PbrRole::normal, MaterialMap::normal_map);
  take(PbrRole::occlusion, MaterialMap::occlusion_map);
  take(PbrRole::emission, MaterialMap::emission_map);
  return maps;
}

// What the file says, or else what lets the scene's maps speak for themselves.
PbrFactors factors_of_file(const PartMaterial& material, bool has_colors) {
  const PhysicalMaterial& file = material.file->physical;
  const MaterialFactors& plain = material.factors.initial();
  PbrFactors factors = file;
  if (!file.has_base_color && !has_colors) factors.base_color = linear_of(plain.diffuse);
  if (!file.has_roughness) factors.roughness = plain.roughness;
  if (material.is_given("metallic_roughness_map")) factors.metallic = factors.roughness = 1;
  if (material.is_given("emission_map")) factors.emission = vec3(1);
  return factors;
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

// Filters what is behind, and then adds the surface's own light. Where nothing is behind, one alpha
// cannot filter three channels, so the colour that white would take on is added as well.
void add_glass(Instance& instance, Pbr shading) {
  using enum BlendFactor;
  const auto add = [&](PbrOutput output, const Blend& blend) {
    shading.output = output;
    instance.add(shading).state.ops.blend = blend;
  };
  add(PbrOutput::glass_filter, {zero, src_color, zero, one});
  if (!instance.view.is_opaque) {
    add(PbrOutput::glass_tint, {one_minus_dst_alpha, one, zero, one});
  }
  add(PbrOutput::glass_light, {one, one, one, one_minus_src_alpha});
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
  const PbrPrimitives primitives(
      part.mesh, maps[maps[PbrRole::normal] ? PbrRole::normal : PbrRole::clearcoat_normal]);
  if (const auto& heights = material.file->height_map;
      from_heights && heights && !material.is_given("height_map")) {
    maps[PbrRole::normal] = {nullptr, heights->uv_set, mat3(heights->uv_transform)};
  }
  const PbrFactors of_file =
      factors_of_file(material, maps[PbrRole::base] || !part.mesh->colors.empty());
  const GivenFactors given{material.is_given("diffuse"), material.is_given("emission"),
                           material.is_given("roughness")};
  const bool is_opaque = !part.is_translucent && !part.cutoff;
  const bool is_glass = of_file.transmission > 0 && !is_unlit;
  part.is_translucent = part.is_translucent || is_glass;

  return [=](Instance& instance) {
    Pbr shading = instance.view.physical;
    shading.factors = given.over(of_file, instance.factors);
    shading.maps = maps;
    shading.flip_green = instance.factors.flip_green && !from_heights;
    if (from_heights)
      shading.maps[PbrRole::normal].texture = from_heights(instance.factors).texture;
    shading.vertex_colors = !instance.mesh->colors.empty();
    shading.two_side = instance.two_side;
    shading.is_opaque = is_opaque;
    shading.output = is_unlit ? PbrOutput::unlit : PbrOutput::shaded;
    if (is_glass) {
      add_glass(instance, std::move(shading));
    } else {
      instance.add(std::move(shading));
    }
    const PrimitivesHandle prepared = primitives.of(instance.mesh);
    for (TechniquePass& pass : instance.passes) pass.primitives = prepared;
  };
}

}  // namespace rc
