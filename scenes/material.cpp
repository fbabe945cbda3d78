#include "scenes/material.h"

#include <array>
#include <cmath>

#include "frame/pbr/color.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

struct PhysicalKey {
  std::string_view name;
  float PbrFactors::*factor;
  Range range;
  std::string_view map;  // under which the factor is 1, unless something else gives it
};

constexpr auto physical_keys = std::to_array<PhysicalKey>({
    {"transmission", &PbrFactors::transmission, zero_to_one, "transmission_map"},
    {"thickness", &PbrFactors::thickness, {0, 1e30}, "thickness_map"},
    {"attenuation_distance", &PbrFactors::attenuation_distance, positive},
    {"dispersion", &PbrFactors::dispersion, {0, 1000}},
    {"iridescence", &PbrFactors::iridescence, zero_to_one, "iridescence_map"},
    {"iridescence_ior", &PbrFactors::iridescence_ior, {1, 1000}},
    {"iridescence_thickness", &PbrFactors::iridescence_thickness, {0, 1e6}},
    {"iridescence_thickness_min", &PbrFactors::iridescence_thickness_min, {0, 1e6}},
    {"anisotropy", &PbrFactors::anisotropy, zero_to_one, "anisotropy_map"},
    {"anisotropy_rotation", &PbrFactors::anisotropy_rotation, any_number},
});

void read_physical_keys(Fields& fields, PartMaterial& material) {
  Animated<PbrFactors>& physical = material.physical;
  if (const auto color = fields.find("attenuation_color")) {
    if (std::isinf(physical.initial().attenuation_distance))
      physical.initial().attenuation_distance = 1;
    physical.drive(read_color(*color), [](PbrFactors& factors, const dvec4& srgb) {
      factors.attenuation_color = glm::min(linear_of(vec3(srgb)), 1.0F);
    });
  }
  for (const PhysicalKey& key : physical_keys) {
    if (const auto value = fields.find(key.name)) {
      physical.drive(key.range(*value),
                     [factor = key.factor](PbrFactors& factors, double x) { factors.*factor = x; });
    } else if (material.is_given(key.map) && physical.initial().*key.factor == 0) {
      physical.initial().*key.factor = 1;
    }
  }
}

MaterialFactors factors_of(const ModelMaterial& file) {
  MaterialFactors factors;
  factors.ambient = file.ambient.value_or(factors.ambient);
  factors.diffuse = file.diffuse.value_or(factors.diffuse);
  factors.specular = file.specular.value_or(factors.specular);
  factors.emission = file.emission.value_or(factors.emission);
  factors.shininess = file.shininess.value_or(factors.shininess);
  factors.roughness = file.roughness.value_or(factors.roughness);
  factors.bump_scale = file.bump_scale.value_or(factors.bump_scale);
  factors.flip_green = file.flip_green;
  factors.has_diffuse = file.diffuse.has_value();
  if (file.alpha_mode == AlphaMode::opaque) factors.diffuse.a = 1;
  return factors;
}

PartMaterial material_of(const ModelMaterial& file, TextureLibrary& textures) {
  PartMaterial material{.factors = factors_of(file),
                        .physical = PbrFactors(file.physical),
                        .alpha_mode = file.alpha_mode,
                        .alpha_cutoff = file.alpha_cutoff};
  material.maps.resize(names_of<MaterialMap>().size());
  const auto take = [&](MaterialMap key, const std::optional<ModelMap>& map) {
    if (map) material.map(key) = &textures.of_model(*map);
  };
  take(MaterialMap::base_map, file.base_map);
  take(MaterialMap::height_map, file.height_map);
  take(MaterialMap::normal_map, file.normal_map);
  return material;
}

void read_map(MaterialMap key, const Node& name, TextureLibrary& textures, PartMaterial& material) {
  TextureSource& source = textures.named_2d(name);
  if (!textures.is_missing(name)) {
    material.map(key) = &source;
    material.given_keys.push_back(name_of(key));
  } else if (key == MaterialMap::height_map || key == MaterialMap::normal_map) {
    TextureSource*& heights = material.map(MaterialMap::height_map);
    if (heights == nullptr) heights = &source;  // bumps that are missing are flat
  }
}

}  // namespace

std::optional<PbrRole> physical_role(MaterialMap key) {
  switch (key) {
    case MaterialMap::metallic_roughness_map: return PbrRole::metallic_roughness;
    case MaterialMap::occlusion_map: return PbrRole::occlusion;
    case MaterialMap::emission_map: return PbrRole::emission;
    case MaterialMap::transmission_map: return PbrRole::transmission;
    case MaterialMap::thickness_map: return PbrRole::thickness;
    case MaterialMap::iridescence_map: return PbrRole::iridescence;
    case MaterialMap::iridescence_thickness_map: return PbrRole::iridescence_thickness;
    case MaterialMap::anisotropy_map: return PbrRole::anisotropy;
    default: return std::nullopt;
  }
}

bool is_physical_key(std::string_view key) {
  const std::vector<std::string_view>& maps = names_of<MaterialMap>();
  if (const auto map = std::ranges::find(maps, key); map != maps.end())
    return physical_role(static_cast<MaterialMap>(map - maps.begin())).has_value();
  return key == "metallic" || key == "attenuation_color" ||
         std::ranges::count(physical_keys, key, &PhysicalKey::name) > 0;
}

std::optional<MaterialMap> material_map_named(std::string_view name,
                                              const TextureLibrary& textures) {
  const std::vector<std::string_view>& keys = names_of<MaterialMap>();
  const auto key = std::ranges::find(keys, name);
  if (key == keys.end() || textures.has(name)) return std::nullopt;
  return static_cast<MaterialMap>(key - keys.begin());
}

PartMaterial read_material(const std::optional<Node>& node,
                           std::shared_ptr<const ModelMaterial> file, bool is_physical,
                           TextureLibrary& textures) {
  PartMaterial material = material_of(*file, textures);
  material.file = std::move(file);
  if (!node) return material;

  MaterialFactors defaults = material.factors.initial();
  Fields given(*node);
  material.overrides_diffuse = given.find("diffuse").has_value();
  defaults.has_diffuse = defaults.has_diffuse || material.overrides_diffuse;
  defaults.shininess_is_the_files = !given.find("shininess");

  for (const auto& [key, value] : node->members()) {
    if (!key.ends_with("_map")) material.given_keys.push_back(key);
  }

  Section<MaterialFactors> section(*node, defaults);
  for (std::size_t i = 0; i < material.maps.size(); ++i) {
    const auto key = static_cast<MaterialMap>(i);
    if (const auto name = section.find(name_of(key))) read_map(key, *name, textures, material);
  }
  if (material.is_given("base_map") && material.alpha_mode == AlphaMode::opaque) {
    material.alpha_mode = AlphaMode::from_colors;
  }
  read_physical_keys(section, material);
  material.factors =
      section.field("ambient", &MaterialFactors::ambient, read_color)
          .field("diffuse", &MaterialFactors::diffuse, read_color)
          .field("specular", &MaterialFactors::specular, read_color)
          .field("emission", &MaterialFactors::emission, read_color)
          .field("shininess", &MaterialFactors::shininess, not_negative)
          .field("ramp_plane", &MaterialFactors::ramp_plane, read_vec4)
          .field("flip_green", &MaterialFactors::flip_green)
          .field("emboss", &MaterialFactors::emboss, any_number)
          .field("bump_scale", &MaterialFactors::bump_scale, any_number)
          .field("roughness", &MaterialFactors::roughness, is_physical ? zero_to_one : positive)
          .field("metallic", &MaterialFactors::metallic, zero_to_one)
          .field("ior", &MaterialFactors::ior, Range{.lowest = 1})
          .finish();
  return material;
}

}  // namespace rc
