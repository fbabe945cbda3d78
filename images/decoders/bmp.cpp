#include "images/decoders/bmp.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "images/decoders/header_fields.h"
#include "images/image_file.h"

namespace rc {
namespace {

// Where the header has them.
constexpr std::size_t start_field = 10;
constexpr std::size_t header_size_field = 14;
constexpr std::size_t width_field = 18;
constexpr std::size_t height_field = 22;
constexpr std::size_t bits_field = 28;
constexpr std::size_t compression_field = 30;

void set_bmp_field(std::string& bmp, std::size_t offset, std::uint32_t value) {
  std::memcpy(&bmp[offset], &value, sizeof value);
}

std::string with_pixels_at(std::string_view bmp, std::size_t old_start, std::size_t new_start) {
  std::string moved(bmp.substr(0, old_start));
  moved.resize(new_start);
  set_bmp_field(moved, start_field, new_start);
  return moved.append(bmp.substr(old_start));
}

// A pair of bytes is a count and what to repeat. After a count of 0, the second is 0 at the end of
// a row, 1 at the end of the picture, 2 before a jump, and otherwise the number of pixels that
// follow.
std::string without_runs(std::string_view bmp, std::size_t start, std::size_t bits) {
  const std::size_t width = little_endian_at(bmp, width_field, 4);
  const std::size_t height =
      std::abs(std::int64_t{static_cast<std::int32_t>(little_endian_at(bmp, height_field, 4))});
  check_image_size(width, height);
  const std::size_t stride = (width * bits + 31) / 32 * 4;
  std::string plain(bmp.substr(0, start));
  plain.resize(start + stride * height);
  set_bmp_field(plain, compression_field, 0);
  std::size_t x = 0;
  std::size_t y = 0;
  const auto put = [&](std::size_t byte, std::size_t nth) {
    const std::size_t index = bits == 8 ? byte : (nth % 2 == 0 ? byte >> 4 : byte & 15);
    const int shift = bits == 4 && x % 2 == 0 ? 4 : 0;
    if (x < width && y < height)
      plain[start + y * stride + x * bits / 8] |= static_cast<char>(index << shift);
    ++x;
  };
  const auto byte_at = [&](std::size_t at) -> std::size_t { return little_endian_at(bmp, at, 1); };
  for (std::size_t at = start; at + 2 <= bmp.size(); at += 2) {
    const std::size_t count = byte_at(at);
    const std::size_t value = byte_at(at + 1);
    if (count > 0) {
      for (std::size_t i = 0; i < count; ++i) put(value, i);
    } else if (value == 0) {
      x = 0;
      ++y;
    } else if (value == 1) {
      return plain;
    } else if (value == 2) {
      x += byte_at(at + 2);
      y += byte_at(at + 3);
      at += 2;
    } else {
      for (std::size_t i = 0; i < value; ++i) put(byte_at(at + 2 + i * bits / 8), i);
      at += (value * bits + 15) / 16 * 2;
    }
  }
  if (y < height) refuse_damaged("BMP");
  return plain;
}

}  // namespace

std::optional<std::string> plain_bmp(std::string_view bmp) {
  const std::size_t start = little_endian_at(bmp, start_field, 4);
  const std::size_t header_size = little_endian_at(bmp, header_size_field, 4);
  if (start > bmp.size() || start < 14 + header_size) refuse_damaged("BMP");
  if (header_size == 12) {
    // stb_image counts an OS/2 palette four entries short. A gap before the pixels makes up for
    // that.
    if (little_endian_at(bmp, 24, 2) > 8) return std::nullopt;
    return with_pixels_at(bmp, start, start + 12);
  }
  if (header_size < 40) return std::nullopt;
  const std::size_t bits = little_endian_at(bmp, bits_field, 2);
  const std::size_t compression = little_endian_at(bmp, compression_field, 4);
  if ((compression == 1 && bits == 8) || (compression == 2 && bits == 4)) {
    return without_runs(bmp, start, bits);
  }
  // A true-colour file may suggest a palette.
  const std::size_t header_end =
      14 + header_size + (compression == 3 && header_size == 40 ? 12 : 0);
  if (bits <= 8 || start <= header_end) return std::nullopt;
  return with_pixels_at(bmp, start, header_end);
}

}  // namespace rc
