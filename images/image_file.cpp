#include "images/image_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/limits.h"

namespace rc {

ImageFile::ImageFile(std::int64_t width, std::int64_t height, TextureFormat channels, bool is_deep)
    : format(channels) {
  check_image_size(width, height);
  image.resize(ivec2(width, height));
  if (is_deep) deep.resize(image.pixels.size());
}

void ImageFile::drop_alpha() {
  if (format == TextureFormat::rgba) format = TextureFormat::rgb;
  if (format == TextureFormat::luminance_alpha) format = TextureFormat::luminance;
  for (Rgba8& pixel : image.pixels) pixel.a = 255;
  for (Rgba16& pixel : deep) pixel.a = 65535;
}

void ImageFile::drop_unused_alpha() {
  if (std::ranges::all_of(image.pixels, [](Rgba8 pixel) { return pixel.a == 255; })) drop_alpha();
}

void ImageFile::divide_by_alpha() {
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    Rgba16 color = deep.empty() ? Rgba16(image.pixels[i]) * Rgba16(257) : deep[i];
    if (color.a == 0 || color.a == 65535) continue;
    for (int c = 0; c < 3; ++c) color[c] = to_16_bits(std::min(color[c], color.a), color.a);
    set(i, color);
  }
}

void ImageFile::turn_upright(int orientation) {
  if (orientation == 1) return;
  const ivec2 stored = image.size();
  if (orientation > 4) std::swap(image.width, image.height);

  // Where the first stored pixel goes, clockwise from the top left, and the steps from there.
  const int corner = (orientation - 1) % 4;
  const bool starts_right = corner == 1 || corner == 2;
  const bool starts_below = corner >= 2;
  const int origin =
      (starts_right ? image.width - 1 : 0) + (starts_below ? (image.height - 1) * image.width : 0);
  ivec2 step(starts_right ? -1 : 1, starts_below ? -image.width : image.width);
  if (orientation > 4) std::swap(step.x, step.y);

  const auto turn = [&]<class Pixel>(LargeVector<Pixel>& pixels) {
    const LargeVector<Pixel> old = std::exchange(pixels, LargeVector<Pixel>(pixels.size()));
    auto next = old.begin();
    for (int y = 0; y < stored.y; ++y) {
      for (int x = 0; x < stored.x; ++x) pixels[origin + x * step.x + y * step.y] = *next++;
    }
  };
  turn(image.pixels);
  if (!deep.empty()) turn(deep);
}

TextureFormat format_with(bool has_color, bool has_alpha) {
  if (has_color) return has_alpha ? TextureFormat::rgba : TextureFormat::rgb;
  return has_alpha ? TextureFormat::luminance_alpha : TextureFormat::luminance;
}

void check_image_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::texture_side) {
    throw InputError(fmt::format("the image is {}x{}; resize it, so that each side is from 1 to {}",
                                 width, height, limits::texture_side));
  }
}

void refuse_damaged(std::string_view format) {
  throw InputError(
      fmt::format("the {} file is cut short or damaged; copy or export it again", format));
}

// A model still names the old file, and the content decides the format.
void refuse_kind(std::string_view reason) {
  throw InputError(fmt::format(
      "cannot read this image ({}); save it as a PNG, which may keep this name", reason));
}

}  // namespace rc
