#include "models/maps.h"

#include <fmt/core.h>

#include <algorithm>

namespace rc::models {
namespace {

// Exporters write both kinds as map_bump. Most of a normal map's texels are bluish unit vectors.
bool looks_like_normal_map(const Image& image) {
  const std::size_t step = image.pixels.size() / 4096 | 1;
  int balance = 0;
  for (std::size_t i = 0; i < image.pixels.size(); i += step) {
    const Rgba8 texel = image.pixels[i];
    const vec3 normal = vec3(texel) / 127.5F - 1.0F;
    const bool grey = std::abs(texel.b - texel.r) + std::abs(texel.b - texel.g) < 16;
    balance += !grey && normal.z > 0.25F && std::abs(glm::length(normal) - 1) < 0.2F ? 1 : -1;
  }
  return balance > 0;
}

// The opacity is the map's alpha if it makes use of one, and otherwise its red. The result has the
// larger size along each axis.
DecodedImage with_opacity(const Image& color, const Image& opacity) {
  const bool uses_alpha =
      std::ranges::any_of(opacity.pixels, [](Rgba8 texel) { return texel.a != 255; });
  DecodedImage result{Image(glm::max(color.size(), opacity.size()))};
  Image& image = result.image;
  const auto nearest = [&](const Image& source, int x, int y) {
    return source.at((2 * x + 1) * source.width / (2 * image.width),
                     (2 * y + 1) * source.height / (2 * image.height));
  };
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = nearest(color, x, y);
      image.at(x, y).a = nearest(opacity, x, y)[uses_alpha ? 3 : 0];
    }
  }
  return result;
}

}  // namespace

ModelMaterial MapLoader::load(const MaterialSource& source) {
  const auto map_of = [&](const std::optional<MapSource>& map) -> std::optional<ModelMap> {
    if (!map) return std::nullopt;
    ModelMap loaded{image_of(*map), map->sampler};
    const MapSource& leader = *source.leading_map();
    if (map->uv_set == leader.uv_set && map->uv_transform == leader.uv_transform) return loaded;
    warnings_.insert(
        fmt::format("{} is left out: its UVs are not those of {}", map->name, leader.name));
    return std::nullopt;
  };
  warnings_.insert(source.warnings.begin(), source.warnings.end());
  ModelMaterial material = source.values;
  material.base_map = map_of(source.base);
  material.normal_map = map_of(source.normal);
  if (const auto bump = map_of(source.bump)) {
    auto& slot =
        looks_like_normal_map(bump->image->image) ? material.normal_map : material.height_map;
    if (!slot) slot = bump;
  }
  if (const auto opacity = map_of(source.opacity)) {
    const ModelMap base = material.base_map.value_or(ModelMap{nullptr, opacity->sampler});
    ImageHandle& merged = with_opacity_[{base.image, opacity->image}];
    const Image white(ivec2(1), Rgba8(255));
    if (!merged) {
      merged = std::make_shared<const DecodedImage>(
          with_opacity(base.image ? base.image->image : white, opacity->image->image));
    }
    material.base_map = {merged, base.sampler};
  }
  return material;
}

MapLoader::ImageHandle MapLoader::image_of(const MapSource& map) {
  const std::string name =
      map.embedded ? map.name : find_side_file("texture", map.name, map.named_by).string();
  ImageHandle& image = images_[name];
  if (!image) {
    image = std::make_shared<const DecodedImage>(
        map.embedded ? decode_image(*map.embedded, name) : decode_image(assets_.read(name), name));
  }
  return image;
}

}  // namespace rc::models
