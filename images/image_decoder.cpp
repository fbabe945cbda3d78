#include "images/image_decoder.h"

#include <fmt/format.h>
#include <webp/decode.h>

#include <cstring>

#include "base/errors.h"
#include "base/files.h"
#include "images/inspection.h"
#include "images/stb_read.h"

namespace rc {
namespace {

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

DecodedImage decode_webp(std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  WebPBitstreamFeatures file{};
  if (WebPGetFeatures(data, bytes.size(), &file) != VP8_STATUS_OK) refuse_damaged("WebP");
  if (file.has_animation != 0) refuse_kind("an animated WebP");
  check_image_size(file.width, file.height);
  DecodedImage decoded{{}, file.has_alpha != 0 ? TextureFormat::rgba : TextureFormat::rgb};
  decoded.image.resize({file.width, file.height});
  if (WebPDecodeRGBAInto(data, bytes.size(), &decoded.image.pixels[0][0],
                         4 * decoded.image.pixels.size(), 4 * file.width) == nullptr) {
    refuse_damaged("WebP");
  }
  return decoded;
}

void drop_alpha(DecodedImage& decoded) {
  if (decoded.format == TextureFormat::rgba) decoded.format = TextureFormat::rgb;
  if (decoded.format == TextureFormat::luminance_alpha) decoded.format = TextureFormat::luminance;
  for (Rgba8& pixel : decoded.image.pixels) pixel.a = 255;
}

// `deep_rgba`, if it is given, gets all the bits of a file that has 16.
DecodedImage decode_file(std::string_view bytes, std::string_view name,
                         std::vector<std::uint16_t>* deep_rgba) try {
  if (is_webp(bytes)) return decode_webp(bytes);
  const InspectedImage file = inspect_image(bytes);
  const StbImage source =
      read_with_stb(file.plain ? std::string_view(*file.plain) : bytes, file.format);
  DecodedImage decoded{{}, source.format};
  decoded.image.resize(source.size);
  const std::size_t count = decoded.image.pixels.size();
  if (!source.is_deep) {
    std::memcpy(&decoded.image.pixels[0][0], source.rgba.get(), 4 * count);
    if (file.declares_no_alpha) drop_alpha(decoded);
    return decoded;
  }
  const auto* rgba = static_cast<const std::uint16_t*>(source.rgba.get());
  if (deep_rgba != nullptr) deep_rgba->assign(rgba, rgba + 4 * count);
  decoded.deep_red.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    decoded.deep_red[i] = rgba[4 * i];
    for (int c = 0; c < 4; ++c) decoded.image.pixels[i][c] = (rgba[4 * i + c] + 128) / 257;
  }
  return decoded;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", name, error.what()));
}

}  // namespace

DecodedImage decode_image(std::string_view bytes, std::string_view name) {
  return decode_file(bytes, name, nullptr);
}

std::vector<std::uint16_t> decode_deep_rgba(std::string_view bytes, std::string_view name) {
  std::vector<std::uint16_t> deep;
  const Image image = decode_file(bytes, name, &deep).image;
  if (!deep.empty()) return deep;
  deep.resize(4 * image.pixels.size());
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    for (int c = 0; c < 4; ++c) deep[4 * i + c] = image.pixels[i][c] * 257;
  }
  return deep;
}

Image load_image(const std::filesystem::path& path) {
  return decode_image(read_file(path), path.string()).image;
}

}  // namespace rc
