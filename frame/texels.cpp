#include "frame/texels.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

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

ivec2 size_of(const Texels::Slice& slice) {
  if (const auto* image = std::get_if<std::shared_ptr<const Image>>(&slice))
    return (*image)->size();
  if (const auto* target = std::get_if<TexelsHandle>(&slice)) return (*target)->size;
  return std::get<std::shared_ptr<const PackedImage>>(slice)->size;
}

int samples_of(const Texels::Slice& slice) {
  const auto* target = std::get_if<TexelsHandle>(&slice);
  return target != nullptr ? (*target)->samples : 1;
}

bool are_images(const Texels::Level& level) {
  return std::ranges::all_of(level, [](const Texels::Slice& slice) {
    return std::holds_alternative<std::shared_ptr<const Image>>(slice);
  });
}

}  // namespace

Texels::Texels(std::vector<Level> given, BufferFormat given_format, glm::ivec3 given_border)
    : format(given_format),
      border(given_border),
      size(size_of(given[0][0]) - 2 * ivec2(border)),
      samples(samples_of(given[0][0])),
      levels(std::move(given)),
      has_only_images_(std::ranges::all_of(levels, are_images)) {}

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

void apply_format(std::span<Rgba8> colors, TextureFormat format) {
  if (format == TextureFormat::rgb) {  // every JPEG, so it has a loop that vectorises
    for (Rgba8& color : colors)
      color = std::bit_cast<Rgba8>(std::bit_cast<std::uint32_t>(color) | 0xFF00'0000);
  } else if (format != TextureFormat::rgba) {
    for (Rgba8& color : colors) color = apply_format(color, format);
  }
}

void add_mipmaps(std::vector<Texels::Level>& levels) {
  while (size_of(levels.back()[0]) != ivec2(1)) {
    Texels::Level next;
    for (const Texels::Slice& slice : levels.back()) {
      const auto& image = std::get<std::shared_ptr<const Image>>(slice);
      next.push_back(std::make_shared<const Image>(shrink(*image, glm::max(image->size() / 2, 1))));
    }
    levels.push_back(std::move(next));
  }
}

TexelsHandle make_texels(std::vector<Image> faces, TextureFormat format, Mipmaps mipmaps) {
  check_faces(faces);
  std::vector<Texels::Level> levels(1);
  for (Image& face : faces) {
    // A cube map's t runs down its faces, so only 2D textures are turned over.
    if (faces.size() == 1) flip_rows(face);
    apply_format(face.pixels, format);
    levels[0].push_back(std::make_shared<const Image>(std::move(face)));
  }
  if (mipmaps == Mipmaps::yes) add_mipmaps(levels);
  return std::make_shared<const Texels>(std::move(levels));
}

}  // namespace rc
