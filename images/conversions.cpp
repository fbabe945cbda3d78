#include "images/conversions.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"

namespace rc {

void put_white_behind(Image& picture) {
  for (Rgba8& pixel : picture.pixels) {
    const int alpha = pixel.a;
    const auto over_white = [&](int level) { return 255 - ((255 - level) * alpha + 127) / 255; };
    pixel = Rgba8(over_white(pixel.r), over_white(pixel.g), over_white(pixel.b), 255);
  }
}

void whiten_invisible_pixels(Image& picture) {
  for (Rgba8& pixel : picture.pixels) {
    if (pixel.a == 0) pixel = Rgba8(255, 255, 255, 0);
  }
}

std::vector<std::uint16_t> depth_levels(std::span<const float> depths, double scale) {
  constexpr int most = 65535;
  std::vector<std::uint16_t> levels(depths.size());
  for (std::size_t i = 0; i < depths.size(); ++i) {
    if (depths[i] == 0) continue;
    const double level = depths[i] * scale + 0.5;
    if (!(level >= 1 && level < most + 1)) {
      const float farthest = std::ranges::max(depths);
      throw InputError(fmt::format(
          "a depth of {:g} times {:g} does not fit a 16-bit PNG, which holds 1 to {}; the farthest "
          "is {:g}, so choose another --depth-scale, or use .npy",
          depths[i], scale, most, farthest));
    }
    levels[i] = static_cast<std::uint16_t>(level);
  }
  return levels;
}

Image normal_colors(ivec2 size, std::span<const vec3> normals) {
  const auto level = [](float part) { return std::min(std::max(0.F, part * 127.5F + 128), 255.F); };
  Image image(size);
  std::ranges::transform(normals, image.pixels.begin(), [&](const vec3& normal) {
    return normal == vec3(0) ? Rgba8(0, 0, 0, 255)
                             : Rgba8(level(normal.x), level(normal.y), level(normal.z), 255);
  });
  return image;
}

Image id_colors(ivec2 size, std::span<const std::uint32_t> ids) {
  Image image(size);
  std::ranges::transform(ids, image.pixels.begin(),
                         [](std::uint32_t id) { return Rgba8(id, id >> 8, id >> 16, 255); });
  return image;
}

}  // namespace rc
