#include "images/webp.h"

#include <fmt/format.h>
#include <webp/encode.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "base/errors.h"

namespace rc {
namespace {

std::string little_endian(std::size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

std::string riff_chunk(std::string_view type, std::string_view data) {
  return fmt::format("{}{}{}{}", type, little_endian(data.size(), 4), data,
                     std::string(data.size() % 2, '\0'));
}

// Only a file that starts with this chunk may have chunks of its own.
std::string extended_header(const Image& image) {
  constexpr int alpha_flag = 0x10;
  const bool has_alpha = std::ranges::any_of(image.pixels, [](Rgba8 p) { return p.a != 255; });
  return riff_chunk("VP8X", little_endian(has_alpha ? alpha_flag : 0, 4) +
                                little_endian(image.width - 1, 3) +
                                little_endian(image.height - 1, 3));
}

}  // namespace

std::string encode_webp(const Image& image, int quality, std::string_view note) {
  const auto* rgba = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
  const int stride = 4 * image.width;
  std::uint8_t* bytes = nullptr;
  const std::size_t size =
      quality == 100 ? WebPEncodeLosslessRGBA(rgba, image.width, image.height, stride, &bytes)
                     : WebPEncodeRGBA(rgba, image.width, image.height, stride,
                                      static_cast<float>(quality), &bytes);
  const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owner(bytes, &WebPFree);
  if (size == 0) {
    throw InputError(
        fmt::format("a {}x{} picture is too large for WebP, whose sides end at {}; use .png",
                    image.width, image.height, WEBP_MAX_DIMENSION));
  }
  constexpr std::size_t file_header = 12;
  const auto chunks = std::string_view(reinterpret_cast<char*>(bytes), size).substr(file_header);
  return riff_chunk(
      "RIFF", fmt::format("WEBP{}{}{}", chunks.starts_with("VP8X") ? "" : extended_header(image),
                          chunks, riff_chunk("NOTE", note)));
}

}  // namespace rc
