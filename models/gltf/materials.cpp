// glTF's materials as they are, and as near as Blinn-Phong comes to them.
#include "models/gltf/materials.h"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "models/materials/color.h"

namespace rc::models {
namespace {

constexpr float dielectric_reflectance = 0.04F;

float share_or(const GltfJson& json, double otherwise) {
  return std::clamp(json.number_or(otherwise), 0.0, 1.0);
}

template <class Vector>
Vector color_or(const GltfJson& json, const Vector& otherwise) {
  return glm::clamp(json.vector_or(otherwise), 0.0F, 1e6F);
}

// The lobe is as wide as the microfacets'. A narrower one is brighter, as its energy would make it.
void set_highlight(ModelMaterial& material, const vec3& reflectance, float roughness) {
  const float slope = glm::clamp(roughness * roughness, 0.05F, 1.0F);
  const float exponent = glm::clamp(2 / (slope * slope) - 2, 1.0F, 128.0F);
  material.shininess = exponent;
  material.roughness = slope;
  material.specular = glm::min(reflectance * ((exponent + 8) / 8), vec3(1)) * (1 - slope);
}

void set_base_color(ModelMaterial& material, const vec4& linear) {
  material.physical.set_base_color(linear);
  material.diffuse = encode_srgb(linear);
  material.ambient = *material.diffuse;
}

AlphaMode to_alpha_mode(const GltfJson& json) {
  if (!json || json.string() == "OPAQUE") return AlphaMode::opaque;
  if (json.string() == "MASK") return AlphaMode::cut_out;
  if (json.string() == "BLEND") return AlphaMode::blended;
  throw InputError(fmt::format("alphaMode \"{}\" must be OPAQUE, MASK or BLEND", json.string()));
}

}  // namespace

std::size_t GltfMaterials::use(const GltfJson& index) {
  const std::int64_t number = index.count_or(-1);
  if (const auto known = places_.find(number); known != places_.end()) return known->second;
  const auto read_one = [&](const GltfJson& json) { return read(json); };
  MaterialSource source = index ? document_.with("materials", number, read_one) : read(index);
  if (index) source.values.number = number;
  source.has_linear_colors = true;
  used_.push_back(std::move(source));
  return places_[number] = used_.size() - 1;
}

MaterialSource GltfMaterials::read(const GltfJson& material) {
  MaterialSource source{.values = {.name = material.name()}};
  ModelMaterial& values = source.values;
  const GltfJson extensions = material["extensions"];
  if (const GltfJson glossy = extensions["KHR_materials_pbrSpecularGlossiness"]) {
    read_specular_glossiness(glossy, source);
  } else {
    read_metallic_roughness(material["pbrMetallicRoughness"], source);
  }
  values.alpha_mode = to_alpha_mode(material["alphaMode"]);
  values.alpha_cutoff = material["alphaCutoff"].number_or(0.5);
  if (values.alpha_mode == AlphaMode::cut_out && values.alpha_cutoff > 1) {
    // No alpha reaches it, but an alpha test's reference stops at 1.
    set_base_color(values, vec4(0));
    values.alpha_cutoff = 1;
  }
  values.double_sided = material["doubleSided"].is_true();
  values.physical.emission = color_or(material["emissiveFactor"], vec3(0));
  values.emission = encode_srgb(values.physical.emission);
  values.physical.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
  source.set(PbrRole::normal, read_map(material["normalTexture"]));
  if (values.emission != vec3(0))
    source.set(PbrRole::emission, read_map(material["emissiveTexture"]));
  document_.optionally("a part of a material", [&] {
    source.set(PbrRole::occlusion, read_physical_map(material["occlusionTexture"]));
    values.physical.occlusion_strength = share_or(material["occlusionTexture"]["strength"], 1);
    read_extensions(extensions, source);
  });
  return source;
}

void GltfMaterials::read_metallic_roughness(const GltfJson& json, MaterialSource& source) {
  ModelMaterial& values = source.values;
  set_base_color(values, color_or(json["baseColorFactor"], vec4(1)));
  values.physical.metallic = share_or(json["metallicFactor"], 1);
  values.physical.set_roughness(share_or(json["roughnessFactor"], 1));
  set_highlight(
      values,
      glm::mix(vec3(dielectric_reflectance), vec3(*values.diffuse), values.physical.metallic),
      values.physical.roughness);
  source.set(PbrRole::base, read_map(json["baseColorTexture"]));
  source.set(PbrRole::metallic_roughness, read_physical_map(json["metallicRoughnessTexture"]));
}

// It is a dielectric whose specular colour is scaled to give the file's reflectance.
void GltfMaterials::read_specular_glossiness(const GltfJson& json, MaterialSource& source) {
  ModelMaterial& values = source.values;
  set_base_color(values, color_or(json["diffuseFactor"], vec4(1)));
  source.set(PbrRole::base, read_map(json["diffuseTexture"]));
  const vec3 specular = color_or(json["specularFactor"], vec3(1));
  const float glossiness = share_or(json["glossinessFactor"], 1);
  source.glossiness = read_physical_map(json["specularGlossinessTexture"]);
  source.set(PbrRole::specular_color, source.glossiness);
  if (source.glossiness) source.glossiness->scale = glossiness;
  values.physical.specular_color = specular / dielectric_reflectance;
  values.physical.set_roughness(source.glossiness ? 1 : 1 - glossiness);
  // With a map, the factors are only upper bounds, and usually 1.
  set_highlight(values, source.glossiness ? vec3(dielectric_reflectance) : specular,
                1 - glossiness * (source.glossiness ? 0.5F : 1));
}

void GltfMaterials::read_extensions(const GltfJson& extensions, MaterialSource& source) {
  PhysicalMaterial& physical = source.values.physical;
  const auto set = [&](PbrRole role, const GltfJson& info) {
    source.set(role, read_physical_map(info));
  };
  const GltfJson strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"];
  physical.emission *= std::clamp(strength.number_or(1), 0.0, 1e6);
  const double ior = extensions["KHR_materials_ior"]["ior"].number_or(1.5);
  physical.ior = ior == 0 ? 1000 : std::clamp(ior, 1.0, 1000.0);  // 0 stands for infinity
  if (const GltfJson json = extensions["KHR_materials_specular"]) {
    physical.specular = share_or(json["specularFactor"], 1);
    physical.specular_color = color_or(json["specularColorFactor"], vec3(1));
    set(PbrRole::specular, json["specularTexture"]);
    set(PbrRole::specular_color, json["specularColorTexture"]);
  }
  const GltfJson coat = extensions["KHR_materials_clearcoat"];
  physical.clearcoat = share_or(coat["clearcoatFactor"], 0);
  if (physical.clearcoat > 0) {
    physical.clearcoat_roughness = share_or(coat["clearcoatRoughnessFactor"], 0);
    set(PbrRole::clearcoat, coat["clearcoatTexture"]);
    set(PbrRole::clearcoat_roughness, coat["clearcoatRoughnessTexture"]);
    set(PbrRole::clearcoat_normal, coat["clearcoatNormalTexture"]);
  }
  const GltfJson sheen = extensions["KHR_materials_sheen"];
  physical.sheen_color = color_or(sheen["sheenColorFactor"], vec3(0));
  if (physical.sheen_color != vec3(0)) {
    physical.sheen_roughness = share_or(sheen["sheenRoughnessFactor"], 0);
    set(PbrRole::sheen_color, sheen["sheenColorTexture"]);
    set(PbrRole::sheen_roughness, sheen["sheenRoughnessTexture"]);
  }
  read_glass(extensions, source);
  read_iridescence(extensions["KHR_materials_iridescence"], source);
  read_anisotropy(extensions["KHR_materials_anisotropy"], source);
}

void GltfMaterials::read_glass(const GltfJson& extensions, MaterialSource& source) {
  PhysicalMaterial& physical = source.values.physical;
  const GltfJson glass = extensions["KHR_materials_transmission"];
  physical.transmission = share_or(glass["transmissionFactor"], 0);
  if (physical.transmission == 0) return;
  source.set(PbrRole::transmission, read_physical_map(glass["transmissionTexture"]));
  const GltfJson volume = extensions["KHR_materials_volume"];
  physical.thickness = std::clamp(volume["thicknessFactor"].number_or(0), 0.0, 1e30);
  if (physical.thickness > 0)
    source.set(PbrRole::thickness, read_physical_map(volume["thicknessTexture"]));
  physical.attenuation_color = glm::min(color_or(volume["attenuationColor"], vec3(1)), 1.0F);
  // Some exporters write 0 for infinity.
  if (const double distance = volume["attenuationDistance"].number_or(0); distance > 0)
    physical.attenuation_distance = std::clamp(distance, 1e-30, 1e30);
  const GltfJson dispersion = extensions["KHR_materials_dispersion"]["dispersion"];
  physical.dispersion = std::clamp(dispersion.number_or(0), 0.0, 1000.0);
}

void GltfMaterials::read_iridescence(const GltfJson& json, MaterialSource& source) {
  PhysicalMaterial& physical = source.values.physical;
  physical.iridescence = share_or(json["iridescenceFactor"], 0);
  if (physical.iridescence == 0) return;
  const auto nanometres = [&](std::string_view key, double otherwise) {
    return std::clamp(json[key].number_or(otherwise), 0.0, 1e6);
  };
  physical.iridescence_ior = std::clamp(json["iridescenceIor"].number_or(1.3), 1.0, 1000.0);
  physical.iridescence_thickness_min = nanometres("iridescenceThicknessMinimum", 100);
  physical.iridescence_thickness = nanometres("iridescenceThicknessMaximum", 400);
  source.set(PbrRole::iridescence, read_physical_map(json["iridescenceTexture"]));
  source.set(PbrRole::iridescence_thickness,
             read_physical_map(json["iridescenceThicknessTexture"]));
}

void GltfMaterials::read_anisotropy(const GltfJson& json, MaterialSource& source) {
  PhysicalMaterial& physical = source.values.physical;
  physical.anisotropy = share_or(json["anisotropyStrength"], 0);
  if (physical.anisotropy == 0) return;
  physical.anisotropy_rotation =
      glm::degrees(std::clamp(json["anisotropyRotation"].number_or(0), -1e3, 1e3));
  source.set(PbrRole::anisotropy, read_physical_map(json["anisotropyTexture"]));
}

}  // namespace rc::models
