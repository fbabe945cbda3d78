#include "models/materials/material_source.h"

#include <algorithm>

#include "frame/pbr/color.h"

namespace rc::models {

const MapSource* MaterialSource::find(PbrRole role) const {
  const auto found = maps.find(role);
  return found == maps.end() ? nullptr : &found->second;
}

void MaterialSource::set(PbrRole role, std::optional<MapSource> map) {
  maps.erase(role);
  if (map) maps[role] = std::move(*map);
}

bool MaterialSource::only_glows() const {
  return maps.contains(PbrRole::emission) && !maps.contains(PbrRole::base) && values.diffuse &&
         vec3(*values.diffuse) == vec3(0);
}

const MapSource* MaterialSource::classic_base() const {
  return find(only_glows() ? PbrRole::emission : PbrRole::base);
}

UvChoice MaterialSource::uv_choice() const {
  std::vector<const MapSource*> all{classic_base(), opacity ? &*opacity : nullptr,
                                    find(PbrRole::normal), bump ? &*bump : nullptr};
  for (const auto& [role, map] : maps) all.push_back(&map);
  for (const auto* map : {&roughness, &metallic, &glossiness})
    all.push_back(*map ? &**map : nullptr);
  std::erase(all, nullptr);
  if (all.empty()) return {};
  const int first = all[0]->uv_set;
  const auto other = std::ranges::find_if(all, [&](auto* map) { return map->uv_set != first; });
  return {first, other != all.end() ? (*other)->uv_set : first == 0 ? 1 : 0, all[0]->uv_transform};
}

void MaterialSource::derive_physical() {
  PhysicalMaterial& physical = values.physical;
  if (values.diffuse) physical.set_base_color(linear_of(*values.diffuse));
  physical.emission = linear_of(values.emission.value_or(vec3(0)));
  if (metallic) physical.metallic = 1;
  if (roughness) physical.set_roughness(1);
  if (physical.has_roughness) return;
  if (values.specular == vec3(0)) {
    physical.set_roughness(0.9F);
  } else if (values.shininess) {  // the lobe that is as wide as Blinn's
    physical.set_roughness(std::sqrt(std::sqrt(2 / (*values.shininess + 2))));
  }
}

}  // namespace rc::models
