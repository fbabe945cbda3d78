// Assimp's materials, which are lists of properties.
#include <assimp/scene.h>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <span>

#include "models/assimp/imported.h"
#include "models/materials/color.h"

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

  // Under the first of the keys that it has.
  template <class T>
  std::optional<T> first_of(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
      if (const std::optional<T> value = get<T>(key)) return value;
    }
    return std::nullopt;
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

// It is scaled, turned about the image's centre, and moved. Assimp leaves FBX's angle in degrees.
glm::dmat3 to_uv_matrix(const aiMaterialProperty* property, bool is_fbx) {
  if (property == nullptr || property->mDataLength != sizeof(aiUVTransform)) return glm::dmat3(1);
  const auto file = read_little_endian<std::array<float, 5>>(property->mData);
  const double degrees = is_fbx ? file[4] : file[4] * 180 / std::numbers::pi;
  const double c = cos_degrees(degrees);
  const double s = sin_degrees(degrees);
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

// It is named "*3", or as the file that it came from, perhaps in another folder.
std::optional<std::uint32_t> embedded_image(const std::string& file,
                                            const std::vector<std::string>& names) {
  std::optional<std::uint32_t> namesake;
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    if (file == "*" + std::to_string(i) || file == names[i]) return i;
    if (!namesake && last_name(file) == last_name(names[i])) namesake = i;
  }
  return namesake;
}

ImportedMaterial::Values common_values(const Properties& properties) {
  ImportedMaterial::Values values{
      .diffuse = properties.first_of<vec4>({"$clr.base", "$clr.diffuse"}),
      .specular = properties.get<vec3>(AI_MATKEY_COLOR_SPECULAR),
      .emission = properties.get<vec3>(AI_MATKEY_COLOR_EMISSIVE),
      .opacity = properties.get<float>(AI_MATKEY_OPACITY),
      .shininess = properties.get<float>(AI_MATKEY_SHININESS)};
  // Opacity is a value of its own in these formats, so a colour's alpha is often left at 0.
  if (values.diffuse && values.diffuse->a == 0) values.diffuse->a = 1;
  if (values.specular)
    *values.specular *= properties.get<float>(AI_MATKEY_SHININESS_STRENGTH).value_or(1);
  if (properties.get<int>(AI_MATKEY_SHADING_MODEL) == aiShadingMode_Gouraud) {
    values.specular = vec3(0);  // Lambert
  }
  return values;
}

// FBX has no physical material. Maya and 3ds Max add their own properties, and Blender writes
// metallic as the reflection, and roughness as a shininess that Assimp converts back.
void add_fbx_values(const Properties& properties, bool is_from_blender,
                    ImportedMaterial::Values& values) {
  // Maya writes a factor of 1 beside a black TransparentColor.
  const auto transparency = properties.get<float>(AI_MATKEY_TRANSPARENCYFACTOR);
  if (!values.opacity && transparency && *transparency < 1) values.opacity = 1 - *transparency;

  values.metallic = is_from_blender ? properties.get<float>(AI_MATKEY_REFLECTIVITY)
                                    : properties.get<float>(AI_MATKEY_METALLIC_FACTOR);
  if (is_from_blender || values.metallic) {
    values.roughness = properties.get<float>(AI_MATKEY_ROUGHNESS_FACTOR);
  } else if (const auto color = properties.first_of<vec3>({"$raw.3dsMax|main|basecolor",
                                                           "$raw.3dsMax|Parameters|base_color",
                                                           "$raw.Maya|baseColor"})) {
    values.diffuse = vec4(encode_srgb(*color), 1);
    values.metallic = properties.first_of<float>(
        {"$raw.3dsMax|main|metalness", "$raw.3dsMax|Parameters|metalness", "$raw.Maya|metalness"});
    values.roughness = properties.first_of<float>(
        {"$raw.3dsMax|main|roughness", "$raw.3dsMax|main|glossiness",
         "$raw.3dsMax|Parameters|roughness", "$raw.Maya|specularRoughness"});
    if (values.roughness &&
        properties.first_of<int>(
            {"$raw.3dsMax|main|useGlossiness", "$raw.3dsMax|Parameters|roughness_inv"}) == 1) {
      values.roughness = 1 - *values.roughness;
    }
  }
  for (auto* share : {&values.roughness, &values.metallic}) {
    if (*share) *share = std::clamp(**share, 0.0F, 1.0F);
  }
}

std::vector<ImportedMap> copy_maps(const Properties& properties, const FileFacts& facts,
                                   const std::vector<std::string>& image_names) {
  using enum ImportedMap::Kind;
  const auto kinds = std::to_array<std::pair<aiTextureType, ImportedMap::Kind>>(
      {{aiTextureType_DIFFUSE, diffuse},
       {aiTextureType_BASE_COLOR, diffuse},
       {aiTextureType_OPACITY, opacity},
       {aiTextureType_NORMAL_CAMERA, normal},
       {aiTextureType_HEIGHT, bump},
       {aiTextureType_NORMALS, bump},
       {aiTextureType_EMISSIVE, emission},
       {aiTextureType_EMISSION_COLOR, emission},
       {facts.is_from_blender ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS,
        roughness},
       {aiTextureType_METALNESS, metallic},
       {aiTextureType_AMBIENT_OCCLUSION, occlusion}});
  std::vector<ImportedMap> maps;
  for (const auto& [type, kind] : kinds) {
    const std::string file = properties.text(AI_MATKEY_TEXTURE(type, 0));
    if (file.empty()) continue;
    maps.push_back({file,
                    {kind,
                     embedded_image(file, image_names),
                     {to_wrap(properties.get<int>(AI_MATKEY_MAPPINGMODE_U(type, 0))),
                      to_wrap(properties.get<int>(AI_MATKEY_MAPPINGMODE_V(type, 0)))},
                     std::clamp(properties.get<int>(AI_MATKEY_UVWSRC(type, 0)).value_or(0), 0,
                                AI_MAX_NUMBER_OF_TEXTURECOORDS - 1),
                     to_uv_matrix(properties.find(AI_MATKEY_UVTRANSFORM(type, 0)),
                                  facts.format == FileFacts::Format::fbx),
                     !properties.text(AI_MATKEY_TEXTURE(type, 1)).empty()}});
  }
  return maps;
}

}  // namespace

ImportedMaterial copy_material(const aiMaterial& material, const FileFacts& facts,
                               const std::vector<std::string>& image_names) {
  using Kind = ImportedMap::Kind;
  const Properties properties(material);
  ImportedMaterial copy{properties.text(AI_MATKEY_NAME), common_values(properties),
                        copy_maps(properties, facts, image_names)};
  ImportedMaterial::Values& values = copy.values;
  const std::string base_map = properties.text(AI_MATKEY_TEXTURE_DIFFUSE(0));
  switch (facts.format) {
    case FileFacts::Format::fbx: add_fbx_values(properties, facts.is_from_blender, values); break;
    case FileFacts::Format::collada:  // <constant> shows its emission, and no light
      if (properties.get<int>(AI_MATKEY_SHADING_MODEL) != aiShadingMode_NoShading) break;
      values.is_unlit = true;
      if (const vec3 glow = values.emission.value_or(vec3(0)); glow != vec3(0))
        values.diffuse = vec4(glow, 1);
      values.emission.reset();
      for (ImportedMap& map : copy.maps) {
        if (map.settings.kind == Kind::emission) map.settings.kind = Kind::diffuse;
      }
      break;
    case FileFacts::Format::max_3ds:  // self-illumination is a share of the diffuse colour
      if (!values.emission || !values.diffuse) break;
      values.is_unlit = values.emission->r > 0.99F;
      *values.emission *= base_map.empty() && !values.is_unlit ? vec3(*values.diffuse) : vec3(0);
      break;
    case FileFacts::Format::gltf:  // only its own shaders know what the other values mean
      values = {properties.get<vec4>(AI_MATKEY_COLOR_DIFFUSE).value_or(vec4(1))};
      std::erase_if(copy.maps, [](auto& map) { return map.settings.kind != Kind::diffuse; });
      return copy;
  }
  // Assimp makes up a grey material where a file has none. A file's own may have that name too.
  const vec3 color = values.diffuse.value_or(vec4(0));
  if (copy.name == "%%%DEFAULT" ||
      (copy.name == "DefaultMaterial" && (color == vec3(0.6F) || color == vec3(0.8F))))
    values = {};
  // The base map, given as the opacity too, means its alpha: if it has none, the surface is opaque.
  if (std::erase_if(copy.maps, [&](const ImportedMap& map) {
        return map.settings.kind == Kind::opacity && map.file == base_map;
      }) > 0) {
    values.opacity.reset();
  }
  return copy;
}

}  // namespace rc::models
