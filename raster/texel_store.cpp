#include "raster/texel_store.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace rc::raster {
namespace {

// The texel that an index in or just outside the image stands for; none for the border.
std::optional<int> wrapped(int index, int size, Wrap wrap) {
  if (index >= 0 && index < size) return index;
  if (wrap == Wrap::clamp || wrap == Wrap::clamp_to_border) return std::nullopt;
  return wrap == Wrap::repeat ? (index + size) % size : std::clamp(index, 0, size - 1);
}

void interleave_rows(const Image& image, const Sampler& sampler, Rgba8 border, TexelPair* out) {
  const int width = image.width;
  const std::vector<Rgba8> border_row(width, border);
  const auto row = [&](int y) {
    const auto source = wrapped(y, image.height, sampler.wrap[1]);
    return reinterpret_cast<const std::uint32_t*>(source ? &image.at(0, *source)
                                                         : border_row.data());
  };
  for (int y = -1; y <= image.height; ++y, out += width + 3) {
    const std::uint32_t* lower = row(y);
    const std::uint32_t* upper = row(y + 1);
    auto* words = reinterpret_cast<std::uint32_t*>(out + 1);  // whole words vectorise
    for (int x = 0; x < width; ++x) {
      words[2 * x] = lower[x];
      words[2 * x + 1] = upper[x];
    }
    for (const int x : {-1, width, width + 1}) {
      const auto source = wrapped(x, width, sampler.wrap[0]);
      out[x + 1] = source ? out[*source + 1] : TexelPair{border, border};
    }
  }
}

}  // namespace

TexelStore::TexelStore(const Texture& texture)
    : sampler(texture.sampler()),
      is_cube_map(texture.is_cube_map()),
      is_opaque(texture.format() == TextureFormat::rgb ||
                texture.format() == TextureFormat::luminance),
      last_level(texture.level_count() - 1) {
  for (int level = 0; level <= last_level; ++level) {
    const Image& image = texture.level(level);
    const std::uint32_t pitch = image.width + 3;
    levels[level] = {static_cast<float>(image.width), static_cast<float>(image.height), face_stride,
                     pitch};
    face_stride += pitch * (image.height + 2);
  }
  pairs.resize(std::size_t{face_stride} * texture.face_count());
  const Rgba8 border = apply_format(to_rgba8(sampler.border), texture.format());
  for (int face = 0; face < texture.face_count(); ++face) {
    for (int level = 0; level <= last_level; ++level) {
      interleave_rows(texture.level(level, face), sampler, border,
                      pairs.data() + std::size_t{face_stride} * face + levels[level].first);
    }
  }
}

}  // namespace rc::raster
