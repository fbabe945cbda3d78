#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "frame/texture.h"
#include "images/image_decoder.h"
#include "scenes/textures/height_field.h"

namespace rc {

// A texture of a scene or a model. Its pictures are loaded, and each texture is made from them,
// when first asked for. For use while loading only.
class TextureSource {
 public:
  using Load = std::function<std::vector<DecodedImage>()>;  // one picture, or a cube map's six

  TextureSource(Load load, const Sampler& sampler, bool is_cube_map = false)
      : load_(std::move(load)), sampler_(sampler), is_cube_map_(is_cube_map) {}

  // Of a ModelMap's image, which its textures share.
  TextureSource(std::shared_ptr<const DecodedImage> map, const Sampler& sampler);

  // Of a render target, which has no pictures, and so no heights.
  explicit TextureSource(TextureHandle rendered)
      : sampler_(rendered->sampler), texture_(std::move(rendered)) {}

  bool is_cube_map() const { return is_cube_map_; }
  bool is_rendered() const { return !load_; }

  TextureHandle texture();
  TextureHandle texture_without_alpha();  // for a model's map, so never of a render target
  TextureHandle srgb_texture();           // with mipmaps that are averaged in linear light
  bool is_translucent();

  std::shared_ptr<const HeightField> heights();
  const EmbossMaps& emboss_maps();
  TextureHandle normal_map(float bump_scale);

 private:
  TextureHandle build(bool keep_alpha) const;

  Load load_;
  std::shared_ptr<const DecodedImage> map_;
  Sampler sampler_;
  bool is_cube_map_ = false;
  TextureHandle texture_;
  TextureHandle texture_without_alpha_;
  TextureHandle srgb_texture_;
  std::optional<bool> is_translucent_;
  std::shared_ptr<const HeightField> heights_;
  EmbossMaps emboss_maps_;
  std::map<float, TextureHandle> normal_maps_;
};

}  // namespace rc
