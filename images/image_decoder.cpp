#include "images/image_decoder.h"

#include <fmt/format.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "images/decoders/dds.h"
#include "images/decoders/exif.h"
#include "images/decoders/stb_read.h"
#include "images/decoders/tiff.h"

namespace rc {
namespace {

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

ImageFile read_webp(std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  WebPBitstreamFeatures file{};
  if (WebPGetFeatures(data, bytes.size(), &file) != VP8_STATUS_OK) refuse_damaged("WebP");
  if (file.has_animation != 0) refuse_kind("an animated WebP");
  ImageFile decoded(file.width, file.height, format_with(true, file.has_alpha != 0));
  if (WebPDecodeRGBAInto(data, bytes.size(), &decoded.image.pixels[0][0],
                         4 * decoded.image.pixels.size(), 4 * file.width) == nullptr) {
    refuse_damaged("WebP");
  }
  return decoded;
}

ImageFile read_any_format(std::string_view bytes, std::string_view name) try {
  if (bytes.empty()) throw InputError("the file is empty; copy or export the image again");
  if (bytes.starts_with("version https://git-lfs")) {
    throw InputError("this is a Git LFS pointer, not the image; run `git lfs pull`");
  }
  if (is_webp(bytes)) return read_webp(bytes);
  if (is_tiff(bytes)) return read_tiff(bytes);
  if (bytes.starts_with("DDS ")) return read_dds(bytes);
  return read_with_stb(bytes);
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", name, error.what()));
}

ImageFile read_upright(std::string_view bytes, std::string_view name) {
  ImageFile file = read_any_format(bytes, name);
  file.turn_upright(exif_orientation(bytes));
  return file;
}

DecodedImage to_decoded(ImageFile file) {
  std::vector<std::uint16_t> red(file.deep.size());
  for (std::size_t i = 0; i < red.size(); ++i) red[i] = file.deep[i].r;
  return {std::move(file.image), file.format, std::move(red), file.may_have_more_pictures};
}

}  // namespace

DecodedImage decode_image(std::string_view bytes, std::string_view name) {
  return to_decoded(read_upright(bytes, name));
}

DecodedImage decode_image_as_stored(std::string_view bytes, std::string_view name) {
  return to_decoded(read_any_format(bytes, name));
}

DecodedImage upside_down(DecodedImage picture) {
  flip_rows(picture.image);
  const std::ptrdiff_t width = picture.image.width;
  auto upper = picture.deep_red.begin();
  for (auto end = picture.deep_red.end(); end - upper > width; upper += width) {
    end -= width;
    std::swap_ranges(upper, upper + width, end);
  }
  return picture;
}

std::vector<std::uint16_t> decode_deep_rgba(std::string_view bytes, std::string_view name) {
  const ImageFile file = read_upright(bytes, name);
  std::vector<std::uint16_t> deep(4 * file.image.pixels.size());
  for (std::size_t i = 0; i < file.image.pixels.size(); ++i) {
    for (int c = 0; c < 4; ++c) {
      deep[4 * i + c] = file.deep.empty() ? file.image.pixels[i][c] * 257 : file.deep[i][c];
    }
  }
  return deep;
}

Image load_image(const std::filesystem::path& path) {
  return decode_image(read_file(path), path.string()).image;
}

bool is_image_file(const std::filesystem::path& path) {
  constexpr auto extensions = std::to_array<std::string_view>(
      {".bmp", ".dds", ".gif", ".jpeg", ".jpg", ".png", ".tga", ".tif", ".tiff", ".webp"});
  return std::ranges::count(extensions, lower_case(path.extension().native())) > 0;
}

}  // namespace rc
