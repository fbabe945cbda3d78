#include "scenes/textures/texture_loading.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace rc {
namespace {

DecodedImage decode_named(const NamedFile& file, Assets& assets) {
  return file.node.blame([&] { return decode_image(assets.read(file.path), file.path.string()); });
}

void take_alpha(DecodedImage& picture, const NamedFile& file, Assets& assets) {
  const Image alpha = decode_named(file, assets).image;
  if (alpha.size() != picture.image.size()) {
    file.node.fail(fmt::format("is {}x{}, but the colours are {}x{}; make them one size",
                               alpha.width, alpha.height, picture.image.width,
                               picture.image.height));
  }
  for (std::size_t i = 0; i < alpha.pixels.size(); ++i) {
    picture.image.pixels[i].a = alpha.pixels[i].r;
  }
  picture.format = TextureFormat::rgba;
}

void transfer_pixels(DecodedImage& picture, const vec4& scale, const vec4& bias) {
  if (scale == vec4(1) && bias == vec4(0)) return;
  std::array<Rgba8, 256> table;
  for (int level = 0; level < 256; ++level) table[level] = to_rgba8(level / 255.0F * scale + bias);
  for (Rgba8& texel : picture.image.pixels) {
    texel = {table[texel.r].r, table[texel.g].g, table[texel.b].b, table[texel.a].a};
  }
  for (std::uint16_t& red : picture.deep_red) {
    red = std::lrint(std::clamp(red * double{scale.r} + bias.r * 65535.0, 0.0, 65535.0));
  }
}

}  // namespace

std::vector<DecodedImage> load_pictures(const TextureRecipe& recipe, Assets& assets) {
  if (recipe.is_missing()) {
    const DecodedImage white{Image(ivec2(1), Rgba8(255)), TextureFormat::rgb};
    return std::vector(recipe.is_cube_map() ? 6 : 1, white);
  }
  std::vector<DecodedImage> pictures;
  if (recipe.pattern != nullptr) {
    pictures = draw_pattern(*recipe.pattern, recipe.size.value_or(recipe.pattern->size));
  }
  if (recipe.file) pictures.push_back(decode_named(*recipe.file, assets));
  for (const NamedFile& face : recipe.faces) {
    const ivec2 size = pictures.emplace_back(decode_named(face, assets)).image.size();
    if (size == ivec2(pictures[0].image.width)) continue;
    face.node.fail(
        fmt::format("is {}x{}; a cube map's faces must be squares of one size", size.x, size.y));
  }
  for (DecodedImage& picture : pictures) {
    if (recipe.alpha_file && !recipe.alpha_file->path.empty())
      take_alpha(picture, *recipe.alpha_file, assets);
    transfer_pixels(picture, recipe.scale, recipe.bias);
  }
  const bool alike = std::ranges::count(pictures, pictures[0].format, &DecodedImage::format) ==
                     std::ssize(pictures);
  const TextureFormat format =
      recipe.format.value_or(alike ? pictures[0].format : TextureFormat::rgba);
  for (DecodedImage& picture : pictures) picture.format = format;
  return pictures;
}

TextureHandle rendered_texture(const TextureRecipe& recipe) {
  const RenderTarget& target = *recipe.render;
  const bool is_depth = target.buffer->is_depth();
  const TextureFormat natural = is_depth                               ? TextureFormat::luminance
                                : to_rgba8(target.background).a == 255 ? TextureFormat::rgb
                                                                       : TextureFormat::rgba;
  Texture texture{.texels = target.buffer,
                  .sampler = static_cast<const Sampler&>(recipe),
                  .format = recipe.format.value_or(natural)};
  if (is_depth) {  // it has one level
    const bool is_linear = name_of(recipe.min_filter).starts_with("linear");
    texture.sampler.min_filter = is_linear ? MinFilter::linear : MinFilter::nearest;
  }
  return std::make_shared<const Texture>(std::move(texture));
}

}  // namespace rc
