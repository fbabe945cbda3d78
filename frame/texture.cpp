#include "frame/texture.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.h"
#include "base/limits.h"

namespace rc {
namespace {

void check_faces(const std::vector<Image>& faces) {
  if (faces.size() != 1 && faces.size() != 6) throw InputError("a cube map needs six faces");
  const Image& first = faces[0];
  if (std::min(first.width, first.height) < 1 ||
      std::max(first.width, first.height) > limits::texture_side) {
    throw InputError(fmt::format("the texture is {}x{}; each side must be from 1 to {}",
                                 first.width, first.height, limits::texture_side));
  }
  if (faces.size() == 1) return;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (faces[i].size() != ivec2(first.width)) {
      throw InputError(
          fmt::format("face {} is {}x{}; a cube map's faces must be squares of one size", i,
                      faces[i].width, faces[i].height));
    }
  }
}

}  // namespace

Rgba8 apply_format(Rgba8 color, TextureFormat format) {
  switch (format) {
    case TextureFormat::rgba: break;
    case TextureFormat::rgb: return {color.r, color.g, color.b, 255};
    case TextureFormat::luminance: return {color.r, color.r, color.r, 255};
    case TextureFormat::luminance_alpha: return {color.r, color.r, color.r, color.a};
    case TextureFormat::alpha: return {0, 0, 0, color.a};
    case TextureFormat::intensity: return Rgba8(color.r);
  }
  return color;
}

Texture::Texture(std::vector<Image> faces, TextureFormat format, const Sampler& sampler)
    : format_(format), sampler_(sampler) {
  check_faces(faces);
  // Any other mode would draw seams along the cube's edges, and llvmpipe ignores it there.
  if (faces.size() == 6) sampler_.wrap.fill(Wrap::clamp_to_edge);
  for (Image& face : faces) {
    // A cube map's t runs down its faces, so only 2D textures are turned over.
    if (faces.size() == 1) flip_rows(face);
    for (Rgba8& texel : face.pixels) texel = apply_format(texel, format);
    std::vector<Image>& chain = chains_.emplace_back();
    chain.push_back(std::move(face));
    while (uses_mipmaps(sampler.min_filter) && chain.back().size() != ivec2(1)) {
      chain.push_back(shrink(chain.back(), glm::max(chain.back().size() / 2, 1)));
    }
  }
}

TextureHandle make_texture(Image image, TextureFormat format, const Sampler& sampler) {
  std::vector<Image> faces;
  faces.push_back(std::move(image));
  return std::make_shared<const Texture>(std::move(faces), format, sampler);
}

}  // namespace rc
