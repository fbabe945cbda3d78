#include "models/materials/map_images.h"

#include "base/errors.h"
#include "models/parallel.h"

namespace rc::models {
namespace {

// The result has the larger size along each axis. Of two texels that are as near, it takes the
// right or the lower one.
template <class Mix>
MapImages::Handle mixed(const MapImages::Handle& a, const MapImages::Handle& b, Mix mix) {
  const Image white(ivec2(1), Rgba8(255));
  const Image& first = a ? a->image : white;
  const Image& second = b ? b->image : white;
  DecodedImage result{Image(glm::max(first.size(), second.size()))};
  Image& image = result.image;
  const auto nearest = [&](const Image& source, int x, int y) {
    if (source.pixels.size() == 1) return source.pixels[0];
    if (source.size() == image.size()) return source.at(x, y);
    return source.at((2 * x + 1) * source.width / (2 * image.width),
                     ((2 * y + 1) * source.height - 1) / (2 * image.height));
  };
  side_by_side(image.height, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = mix(nearest(first, x, y), nearest(second, x, y));
    }
  });
  return std::make_shared<const DecodedImage>(std::move(result));
}

}  // namespace

// Most of a normal map's texels are bluish unit vectors.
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

void MapImages::request(const MapSource& map) {
  Assets& assets = reading_.assets;
  const auto file = map.embedded ? std::nullopt : find_side_file(assets, map.name, map.named_by);
  if (!map.embedded && !file) {
    const std::string text = missing_file_text("texture", map.name, map.named_by, reading_);
    if (!assets.rules().allow_missing) {
      throw InputError(text + "; put it there, correct the name, or give --allow-missing");
    }
    reading_.warnings.insert(text + ", so it is left out");
    return;
  }
  const std::string name = file ? file->string() : map.name;
  const auto [known, is_new] = by_name_.try_emplace(name, entries_.size());
  if (is_new) entries_.push_back({name, file ? assets.open(*file) : *map.embedded});
  by_map_[&map] = known->second;
}

void MapImages::decode() {
  side_by_side(entries_.size(), [&](std::size_t i) {
    Entry& entry = entries_[i];
    DecodedImage picture = upside_down(decode_image_as_stored(entry.bytes.view(), entry.name));
    apply_format(picture.image.pixels, picture.format);
    entry.image = std::make_shared<const DecodedImage>(std::move(picture));
    entry.bytes = {};
  });
}

MapImages::Handle MapImages::get(const MapSource& map) const {
  const auto found = by_map_.find(&map);
  return found == by_map_.end() ? nullptr : entries_[found->second].image;
}

template <class Mix>
MapImages::Handle MapImages::derived(Recipe recipe, std::array<float, 2> numbers, const Handle& a,
                                     const Handle& b, Mix mix) {
  Handle& result = derived_[{recipe, a, b, numbers}];
  if (!result) result = mixed(a, b, mix);
  return result;
}

MapImages::Handle MapImages::grey_of(const Handle& image, ImageChannel channel) {
  if (image->format == TextureFormat::luminance && channel != ImageChannel::alpha) return image;
  const int index = static_cast<int>(channel);
  return derived(Recipe::grey, {static_cast<float>(index)}, image, nullptr,
                 [&](Rgba8 texel, Rgba8) {
                   const int grey =
                       channel == ImageChannel::luminance
                           ? (54 * texel.r + 183 * texel.g + 19 * texel.b + 128) / 256  // Rec. 709
                           : texel[index];
                   return Rgba8(grey, grey, grey, 255);
                 });
}

MapImages::Handle MapImages::with_levels(const Handle& image, float bias, float gain) {
  if (bias == 0 && gain == 1) return image;
  return derived(Recipe::levels, {bias, gain}, image, nullptr, [&](Rgba8 texel, Rgba8) {
    const dvec3 color = 255.0 * bias + double{gain} * dvec3(texel);
    return Rgba8(glm::clamp(color, 0.0, 255.0) + 0.5, texel.a);
  });
}

MapImages::Handle MapImages::with_opacity(const Handle& color, const Handle& grey) {
  return derived(Recipe::opacity, {}, color, grey,
                 [](Rgba8 rgb, Rgba8 mask) { return Rgba8(rgb.r, rgb.g, rgb.b, mask.r); });
}

MapImages::Handle MapImages::with_scaled_slopes(const Handle& normals, float scale) {
  if (scale == 1) return normals;
  return derived(Recipe::slopes, {scale}, normals, nullptr, [&](Rgba8 texel, Rgba8) {
    const dvec3 normal = (dvec3(texel) / 127.5 - 1.0) * dvec3(scale, scale, 1);
    return Rgba8(glm::normalize(normal) * 127.5 + 127.999, 255);
  });
}

MapImages::Handle MapImages::metallic_roughness(const Handle& metallic, const Handle& roughness) {
  return derived(Recipe::metallic_roughness, {}, metallic, roughness,
                 [](Rgba8 metal, Rgba8 rough) { return Rgba8(255, rough.r, metal.r, 255); });
}

MapImages::Handle MapImages::roughness_of(const Handle& glossiness, float scale) {
  return derived(Recipe::glossiness, {scale}, glossiness, nullptr, [&](Rgba8 texel, Rgba8) {
    return Rgba8(255, 255.5F - glm::clamp(scale, 0.0F, 1.0F) * texel.a, 255, 255);
  });
}

}  // namespace rc::models
