// The maps of glTF's materials.
#include <algorithm>
#include <numbers>

#include "models/gltf/materials.h"

namespace rc::models {
namespace {

// glTF names a sampler's settings by GL's tokens. `tokens` is in the enumeration's order.
template <class Enum>
void read_token(const GltfJson& sampler, const char* key, std::initializer_list<int> tokens,
                Enum& value) {
  if (!sampler[key]) return;
  const auto* found = std::ranges::find(tokens, sampler[key].count());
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
  const auto offset = json["offset"].vector_or(glm::dvec2(0));
  const auto scale = json["scale"].vector_or(glm::dvec2(1));
  const double degrees = json["rotation"].number_or(0) * 180 / std::numbers::pi;
  const double c = cos_degrees(degrees);
  const double s = sin_degrees(degrees);
  const glm::dmat3 transform{c * scale.x, -s * scale.x, 0, s * scale.y, c * scale.y, 0,
                             offset.x,    offset.y,     1};
  const glm::dmat3 flip{1, 0, 0, 0, -1, 0, 0, 1, 1};
  return flip * transform * flip;
}

}  // namespace

std::optional<MapSource> GltfMaterials::read_map(const GltfJson& info) {
  if (!info) return std::nullopt;
  const std::int64_t index = info["index"].count();
  std::optional<MapSource> map;
  document_.with("textures", index, [&](const GltfJson& texture) {
    GltfJson source = texture["source"];
    for (const char* extension : {"EXT_texture_webp", "MSFT_texture_dds"}) {
      if (!source) source = texture["extensions"][extension]["source"];
    }
    if (!source) return;
    map = read_image(source.count());
    if (!texture["sampler"]) return;
    map->sampler = document_.with("samplers", texture["sampler"].count(), to_sampler);
  });
  if (!map) {
    document_.reading().warnings.insert(
        fmt::format("textures[{}] is left out: it has no image that can be read", index));
    return map;
  }
  const GltfJson transform = info["extensions"]["KHR_texture_transform"];
  map->uv_set =
      std::min<std::int64_t>(transform["texCoord"].count_or(info["texCoord"].count_or(0)), 99);
  if (transform) map->uv_transform = to_uv_transform(transform);
  map->scale = info["scale"].number_or(1);
  return map;
}

// If it won't be drawn, it is enough to know that there is one.
std::optional<MapSource> GltfMaterials::read_physical_map(const GltfJson& info) {
  if (document_.reading().options.maps == MapChoice::all) return read_map(info);
  return info ? std::optional(MapSource()) : std::nullopt;
}

MapSource GltfMaterials::read_image(std::int64_t index) {
  if (const auto known = images_.find(index); known != images_.end()) return known->second;
  MapSource map{fmt::format("images[{}]", index), document_.reading().path};
  document_.with("images", index, [&](const GltfJson& image) {
    if (image["bufferView"]) {
      map.embedded = document_.buffer_view(image["bufferView"].count());
    } else if (image["uri"].string().starts_with("data:")) {
      map.embedded = document_.read_uri(image["uri"].string());
    } else {
      map.name = document_.file_name_of(image["uri"].string());
    }
  });
  return images_[index] = map;
}

}  // namespace rc::models
