// glTF's physically based materials, as near as Blinn-Phong comes to them.
#include <algorithm>
#include <array>
#include <numbers>

#include "models/gltf_document.h"

namespace rc::models {
namespace {

constexpr float dielectric_reflectance = 0.04F;

// glTF names a sampler's settings by GL's tokens. `tokens` is in the enumeration's order.
template <class Enum>
void read_token(const GltfJson& sampler, const char* key, std::initializer_list<int> tokens,
                Enum& value) {
  if (!sampler.contains(key)) return;
  const auto* found = std::ranges::find(tokens, to_count(sampler[key]));
  if (found == tokens.end()) throw InputError(fmt::format("has an unknown {}", key));
  value = static_cast<Enum>(found - tokens.begin());
}

Sampler to_sampler(const GltfJson& json) {
  Sampler sampler;
  read_token(json, "magFilter", {9728, 9729}, sampler.mag_filter);
  read_token(json, "minFilter", {9728, 9729, 9984, 9985, 9986, 9987}, sampler.min_filter);
  read_token(json, "wrapS", {10497, 33648, 10496, 33071, 33069}, sampler.wrap[0]);
  read_token(json, "wrapT", {10497, 33648, 10496, 33071, 33069}, sampler.wrap[1]);
  return sampler;
}

// KHR_texture_transform. Its v runs down the image, and ours up.
glm::dmat3 to_uv_transform(const GltfJson& json) {
  const auto offset = vector_or(json, "offset", glm::dvec2(0));
  const auto scale = vector_or(json, "scale", glm::dvec2(1));
  const double degrees = json.value("rotation", 0.0) * 180 / std::numbers::pi;
  const double c = cos_degrees(degrees);
  const double s = sin_degrees(degrees);
  const glm::dmat3 transform{c * scale.x, -s * scale.x, 0, s * scale.y, c * scale.y, 0,
                             offset.x,    offset.y,     1};
  const glm::dmat3 flip{1, 0, 0, 0, -1, 0, 0, 1, 1};
  return flip * transform * flip;
}

// The lobe is as wide as the microfacets'. A narrower one is brighter, as its energy would make it.
void set_highlight(ModelMaterial& material, const vec3& reflectance, float roughness) {
  const float slope = glm::clamp(roughness * roughness, 0.05F, 1.0F);
  const float exponent = glm::clamp(2 / (slope * slope) - 2, 1.0F, 128.0F);
  material.shininess = exponent;
  material.roughness = slope;
  material.specular = glm::min(reflectance * ((exponent + 8) / 8), vec3(1)) * (1 - slope);
}

AlphaMode to_alpha_mode(const std::string& name) {
  if (name == "OPAQUE") return AlphaMode::opaque;
  if (name == "MASK") return AlphaMode::cut_out;
  if (name == "BLEND") return AlphaMode::blended;
  throw InputError(fmt::format("alphaMode \"{}\" must be OPAQUE, MASK or BLEND", name));
}

float number_or(const GltfJson& object, const char* key, float otherwise) {
  return object.contains(key) ? object[key].get<float>() : otherwise;
}

}  // namespace

MaterialSource GltfMaterials::read(const GltfJson& material) {
  const GltfJson& extensions = member(material, "extensions");
  const GltfJson& glossy = member(extensions, "KHR_materials_pbrSpecularGlossiness");
  const GltfJson& metallic = member(material, "pbrMetallicRoughness");
  MaterialSource source;
  ModelMaterial& values = source.values;
  vec4 color;
  if (glossy.is_null()) {
    color = vector_or(metallic, "baseColorFactor", vec4(1));
    source.base = read_map(member(metallic, "baseColorTexture"));
    const float metal = glm::clamp(number_or(metallic, "metallicFactor", 1), 0.0F, 1.0F);
    set_highlight(values, glm::mix(vec3(dielectric_reflectance), vec3(color), metal),
                  number_or(metallic, "roughnessFactor", 1));
  } else {
    color = vector_or(glossy, "diffuseFactor", vec4(1));
    source.base = read_map(member(glossy, "diffuseTexture"));
    // With a map, the factors are only upper bounds, and usually 1.
    const bool mapped = glossy.contains("specularGlossinessTexture");
    set_highlight(
        values,
        mapped ? vec3(dielectric_reflectance) : vector_or(glossy, "specularFactor", vec3(1)),
        1 - number_or(glossy, "glossinessFactor", 1) * (mapped ? 0.5F : 1));
  }
  values.diffuse = color;
  values.ambient = color;
  values.emission = vector_or(material, "emissiveFactor", vec3(0));
  values.alpha_mode = to_alpha_mode(material.value("alphaMode", "OPAQUE"));
  values.alpha_cutoff = number_or(material, "alphaCutoff", 0.5F);
  source.normal = read_map(member(material, "normalTexture"));
  source.unlit = extensions.contains("KHR_materials_unlit");
  if (auto map = read_map(member(material, "emissiveTexture"))) {
    source.set_emission_map(std::move(*map));
  }
  return source;
}

std::optional<MapSource> GltfMaterials::read_map(const GltfJson& info) {
  if (info.is_null()) return std::nullopt;
  MapSource map = document_.with("textures", info.at("index"), [&](const GltfJson& texture) {
    MapSource image = read_image(texture.at("source"));
    if (texture.contains("sampler")) {
      image.sampler = document_.with("samplers", texture["sampler"], to_sampler);
    }
    return image;
  });
  map.uv_set = info.value("texCoord", 0);
  const GltfJson& transform = member(member(info, "extensions"), "KHR_texture_transform");
  if (!transform.is_null()) {
    map.uv_set = transform.value("texCoord", map.uv_set);
    map.uv_transform = to_uv_transform(transform);
  }
  return map;
}

MapSource GltfMaterials::read_image(const GltfJson& index) {
  MapSource& map = images_[to_count(index)];
  if (!map.name.empty()) return map;
  map = {fmt::format("images[{}]", to_count(index)), document_.path()};
  document_.with("images", index, [&](const GltfJson& image) {
    if (image.contains("bufferView")) {
      map.embedded =
          std::make_shared<const std::string>(document_.buffer_view(image["bufferView"]));
      return;
    }
    const auto& uri = image.at("uri").get_ref<const std::string&>();
    if (uri.starts_with("data:")) {
      map.embedded = std::make_shared<const std::string>(document_.read_uri(uri));
    } else {
      map.name = file_name_of(uri, document_.path());
    }
  });
  return map;
}

}  // namespace rc::models
