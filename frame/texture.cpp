#include "frame/texture.h"

namespace rc {

TextureHandle make_texture(std::vector<Image> faces, TextureFormat format, const Sampler& sampler) {
  Texture texture{.sampler = sampler, .format = format};
  if (faces.size() == 6) {
    texture.target = TextureTarget::cube_map;
    // Any other mode would draw seams along the cube's edges, and llvmpipe ignores it there.
    texture.sampler.wrap.fill(Wrap::clamp_to_edge);
  }
  texture.texels = make_texels(std::move(faces), format,
                               uses_mipmaps(sampler.min_filter) ? Mipmaps::yes : Mipmaps::no);
  return std::make_shared<const Texture>(std::move(texture));
}

TextureHandle make_texture(Image image, TextureFormat format, const Sampler& sampler) {
  std::vector<Image> faces;
  faces.push_back(std::move(image));
  return make_texture(std::move(faces), format, sampler);
}

}  // namespace rc
