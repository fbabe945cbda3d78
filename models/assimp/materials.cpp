// Assimp's materials, which are lists of properties.
#include <assimp/scene.h>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <span>

#include "models/assimp/imported.h"

namespace rc::models {
namespace {

class Properties {
 public:
  explicit Properties(const aiMaterial& material)
      : list_(material.mProperties, material.mNumProperties) {}

  // T is an int, a float or a vector of floats. A colour may lack its alpha.
  template <class T>
  std::optional<T> get(std::string_view key, unsigned type = 0, unsigned index = 0) const {
    const aiMaterialProperty* property = find(key, type, index);
    if (property == nullptr || property->mType == aiPTI_String) return std::nullopt;
    T value(1);
    std::memcpy(static_cast<void*>(&value), property->mData,
                std::min<std::size_t>(sizeof value, property->mDataLength));
    if constexpr (std::is_integral_v<T>) {
      return value;
    } else {
      const bool is_sound = property->mType == aiPTI_Float && is_finite(value);
      return is_sound ? std::optional(glm::max(value, T(0))) : std::nullopt;
    }
  }

  // A length, the text and a zero.
  std::string text(std::string_view key, unsigned type = 0, unsigned index = 0) const {
    const aiMaterialProperty* property = find(key, type, index);
    if (property == nullptr || property->mType != aiPTI_String || property->mDataLength < 5)
      return {};
    return {property->mData + 4, property->mDataLength - 5};
  }

  const aiMaterialProperty* find(std::string_view key, unsigned type, unsigned index) const {
    for (const aiMaterialProperty* property : list_) {
      if (property->mKey.C_Str() == key && property->mSemantic == type &&
          property->mIndex == index) {
        return property;
      }
    }
    return nullptr;
  }

 private:
  std::span<aiMaterialProperty* const> list_;
};

Wrap to_wrap(std::optional<int> mode) {
  switch (mode.value_or(aiTextureMapMode_Wrap)) {
    case aiTextureMapMode_Mirror: return Wrap::mirrored_repeat;
    case aiTextureMapMode_Clamp:
    case aiTextureMapMode_Decal: return Wrap::clamp_to_edge;
    default: return Wrap::repeat;
  }
}

// It is scaled, turned about the image's centre, and moved.
glm::dmat3 to_uv_matrix(const aiMaterialProperty* property) {
  if (property == nullptr || property->mDataLength != sizeof(aiUVTransform)) return glm::dmat3(1);
  const auto file = read_little_endian<std::array<float, 5>>(property->mData);
  const double c = cos_degrees(file[4] * 180 / std::numbers::pi);
  const double s = sin_degrees(file[4] * 180 / std::numbers::pi);
  const glm::dmat3 matrix{c * file[2],
                          s * file[2],
                          0,
                          -s * file[3],
                          c * file[3],
                          0,
                          file[0] + (1 - c + s) / 2,
                          file[1] + (1 - c - s) / 2,
                          1};
  return is_finite(matrix) && glm::determinant(matrix) != 0 ? matrix : glm::dmat3(1);
}

std::string_view last_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

// It is named "*3", or as the file that it came from.
std::optional<std::uint32_t> embedded_image(const std::string& file, const aiScene& scene) {
  for (std::uint32_t i = 0; i < scene.mNumTextures; ++i) {
    const std::string_view name = scene.mTextures[i]->mFilename.C_Str();
    if (file == "*" + std::to_string(i) || last_name(file) == last_name(name)) {
      return i;
    }
  }
  return std::nullopt;
}

}  // namespace

ImportedMaterial copy_material(const aiMaterial& material, const aiScene& scene) {
  const Properties properties(material);
  ImportedMaterial copy{properties.text(AI_MATKEY_NAME)};
  ImportedMaterial::Values& values = copy.values;
  values.diffuse = properties.get<vec4>(AI_MATKEY_BASE_COLOR);
  if (!values.diffuse) values.diffuse = properties.get<vec4>(AI_MATKEY_COLOR_DIFFUSE);
  values.specular = properties.get<vec3>(AI_MATKEY_COLOR_SPECULAR);
  if (values.specular)
    *values.specular *= properties.get<float>(AI_MATKEY_SHININESS_STRENGTH).value_or(1);
  values.emission = properties.get<vec3>(AI_MATKEY_COLOR_EMISSIVE);
  values.opacity = properties.get<float>(AI_MATKEY_OPACITY);
  values.shininess = properties.get<float>(AI_MATKEY_SHININESS);
  values.roughness = properties.get<float>(AI_MATKEY_ROUGHNESS_FACTOR);
  values.metallic = properties.get<float>(AI_MATKEY_METALLIC_FACTOR);
  for (auto* share : {&values.roughness, &values.metallic}) {
    if (*share) *share = std::min(**share, 1.0F);
  }
  if (properties.get<int>(AI_MATKEY_SHADING_MODEL) == aiShadingMode_Gouraud && !values.metallic) {
    values.specular = vec3(0);  // Lambert
  }

  using enum ImportedMap::Kind;
  constexpr auto kinds = std::to_array<std::pair<aiTextureType, ImportedMap::Kind>>(
      {{aiTextureType_DIFFUSE, diffuse},
       {aiTextureType_BASE_COLOR, diffuse},
       {aiTextureType_OPACITY, opacity},
       {aiTextureType_NORMAL_CAMERA, normal},
       {aiTextureType_NORMALS, bump},
       {aiTextureType_HEIGHT, bump},
       {aiTextureType_EMISSIVE, emission},
       {aiTextureType_EMISSION_COLOR, emission},
       {aiTextureType_DIFFUSE_ROUGHNESS, roughness},
       {aiTextureType_METALNESS, metallic},
       {aiTextureType_AMBIENT_OCCLUSION, occlusion}});
  for (const auto& [type, kind] : kinds) {
    const std::string file = properties.text(AI_MATKEY_TEXTURE(type, 0));
    if (file.empty()) continue;
    copy.maps.push_back(
        {file,
         {kind,
          embedded_image(file, scene),
          {to_wrap(properties.get<int>(AI_MATKEY_MAPPINGMODE_U(type, 0))),
           to_wrap(properties.get<int>(AI_MATKEY_MAPPINGMODE_V(type, 0)))},
          std::clamp(properties.get<int>(AI_MATKEY_UVWSRC(type, 0)).value_or(0), 0, 1),
          to_uv_matrix(properties.find(AI_MATKEY_UVTRANSFORM(type, 0)))}});
  }
  return copy;
}

}  // namespace rc::models
