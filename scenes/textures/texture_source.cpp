#include "scenes/textures/texture_source.h"

#include <algorithm>

#include "frame/pbr/color.h"

namespace rc {
namespace {

TextureHandle texture_sharing(const std::shared_ptr<const DecodedImage>& map,
                              const Sampler& sampler,
                              void (*add_levels)(std::vector<Texels::Level>&)) {
  std::vector<Texels::Level> levels{{std::shared_ptr<const Image>(map, &map->image)}};
  if (uses_mipmaps(sampler.min_filter)) add_levels(levels);
  return std::make_shared<const Texture>(
      Texture{.texels = std::make_shared<const Texels>(std::move(levels)),
              .sampler = sampler,
              .format = map->format});
}

}  // namespace

TextureSource::TextureSource(std::shared_ptr<const DecodedImage> map, const Sampler& sampler)
    : load_([map] {
        std::vector<DecodedImage> pictures;
        pictures.push_back(upside_down(*map));
        return pictures;
      }),
      map_(std::move(map)),
      sampler_(sampler) {}

TextureHandle TextureSource::build(bool keep_alpha) const {
  std::vector<Image> faces;
  TextureFormat format = TextureFormat::rgba;
  for (DecodedImage& picture : load_()) {
    format = keep_alpha ? picture.format : TextureFormat::rgb;
    faces.push_back(std::move(picture.image));
  }
  return make_texture(std::move(faces), format, sampler_);
}

TextureHandle TextureSource::texture() {
  if (!texture_) texture_ = map_ ? texture_sharing(map_, sampler_, add_mipmaps) : build(true);
  return texture_;
}

TextureHandle TextureSource::texture_without_alpha() {
  if (map_ && map_->format == TextureFormat::rgb) return texture();
  if (!texture_without_alpha_) texture_without_alpha_ = build(false);
  return texture_without_alpha_;
}

TextureHandle TextureSource::srgb_texture() {
  if (is_rendered()) return texture_;
  if (!srgb_texture_ && map_) srgb_texture_ = texture_sharing(map_, sampler_, add_srgb_mipmaps);
  if (!srgb_texture_) {
    DecodedImage picture = std::move(load_()[0]);
    srgb_texture_ = make_srgb_texture(std::move(picture.image), picture.format, sampler_);
  }
  return srgb_texture_;
}

bool TextureSource::is_translucent() {
  if (!is_translucent_) {
    const TextureFormat format = texture()->format;
    const auto lets_through = [&](Rgba8 color) { return color.a < 255; };
    const bool shows_border = std::ranges::any_of(sampler_.wrap, [](Wrap wrap) {
      return wrap == Wrap::clamp || wrap == Wrap::clamp_to_border;
    });
    is_translucent_ =
        format != TextureFormat::rgb && format != TextureFormat::luminance &&
        (is_rendered() ||
         (shows_border && lets_through(apply_format(to_rgba8(sampler_.border), format))) ||
         std::ranges::any_of(texture()->texels->image().pixels, lets_through));
  }
  return *is_translucent_;
}

std::shared_ptr<const HeightField> TextureSource::heights() {
  if (heights_) return heights_;
  DecodedImage picture = std::move(load_()[0]);
  const int channel = picture.format == TextureFormat::alpha ? 3 : 0;
  HeightField field{picture.image.size(), std::move(picture.deep_red), sampler_};
  field.sampler.border.r = sampler_.border[channel];
  if (field.heights.empty() || channel != 0) {
    field.heights.resize(picture.image.pixels.size());
    std::ranges::transform(picture.image.pixels, field.heights.begin(),
                           [channel](const Rgba8& texel) { return texel[channel] * 257; });
  }
  return heights_ = std::make_shared<const HeightField>(std::move(field));
}

const EmbossMaps& TextureSource::emboss_maps() {
  if (!emboss_maps_.half) emboss_maps_ = make_emboss_maps(*heights());
  return emboss_maps_;
}

TextureHandle TextureSource::normal_map(float bump_scale) {
  TextureHandle& map = normal_maps_[bump_scale];
  if (!map) map = make_normal_map(*heights(), bump_scale);
  return map;
}

}  // namespace rc
