#include "images/inspection.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/limits.h"
#include "base/vector_state.h"
#include "images/bmp.h"
#include "images/header_fields.h"
#include "images/png.h"

namespace rc {
namespace {

void inspect_png(std::string_view bytes) {
  if (bytes.size() < 33) refuse_damaged("PNG");
  if (bytes.substr(12, 4) == "CgBI") refuse_kind("Apple's own variant of PNG");
  const std::int64_t width = big_endian_at(bytes, 16, 4);
  const std::int64_t height = big_endian_at(bytes, 20, 4);
  check_image_size(width, height);
  constexpr std::int64_t best_deflate_ratio = 1032;
  const std::int64_t least_bytes = width * height * little_endian_at(bytes, 24, 1) / 8;
  if (least_bytes > std::ssize(bytes) * best_deflate_ratio || !read_png_text(bytes)) {
    refuse_damaged("PNG");
  }
  clear_vector_state();
}

// Each is a byte that names it, a count of codes for each of 16 lengths, and a byte for each code.
void inspect_huffman_tables(std::string_view tables) {
  while (!tables.empty()) {
    std::size_t codes = 0;
    for (std::size_t length = 1; length <= 16; ++length) codes += big_endian_at(tables, length, 1);
    if (codes > 256 || 17 + codes > tables.size()) refuse_damaged("JPEG");
    tables.remove_prefix(17 + codes);
  }
}

void inspect_jpeg_frame(std::int64_t marker, std::string_view header, std::int64_t file_size) {
  if (marker > 0xC2 || big_endian_at(header, 0, 1) != 8) {
    refuse_kind("a JPEG that is neither baseline nor progressive with 8 bits");
  }
  const std::int64_t height = big_endian_at(header, 1, 2);
  const std::int64_t width = big_endian_at(header, 3, 2);
  check_image_size(width, height);
  const std::int64_t least_bits = (width / 8) * (height / 8);  // one for each block
  if (least_bits > 8 * file_size) refuse_damaged("JPEG");
}

// Goes from marker to marker, up to the one that ends the picture. Segments are stepped over, since
// a thumbnail in one has markers of its own.
void inspect_jpeg(std::string_view bytes) {
  int scans_left = 500;  // each may pass over the whole picture; encoders write about ten
  for (std::size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos;) {
    const std::int64_t marker = big_endian_at(bytes, ++at, 1);
    if (marker == 0xD9) return;
    if (marker == 0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD7)) continue;
    const std::size_t length = big_endian_at(bytes, ++at, 2);
    if (length < 2 || at + length > bytes.size() || (marker == 0xDA && --scans_left < 0)) break;
    const std::string_view segment = bytes.substr(at + 2, length - 2);
    if (marker == 0xC4) {
      inspect_huffman_tables(segment);
    } else if (marker >= 0xC0 && marker <= 0xCF) {
      inspect_jpeg_frame(marker, segment, std::ssize(bytes));
    }
    at += length;
  }
  refuse_damaged("JPEG");
}

std::optional<std::string> inspect_bmp(std::string_view bytes) {
  if (bytes.size() < 30) refuse_damaged("BMP");
  const bool os2 = little_endian_at(bytes, 14, 4) == 12;
  const std::size_t side_size = os2 ? 2 : 4;
  const std::int64_t width = little_endian_at(bytes, 18, side_size);
  const std::int64_t height = std::abs(  // negative where rows run from the top
      std::int64_t{static_cast<std::int32_t>(little_endian_at(bytes, 18 + side_size, side_size))});
  check_image_size(width, height);
  std::optional<std::string> plain = plain_bmp(bytes);
  if (plain) bytes = *plain;
  const std::int64_t bits = little_endian_at(bytes, 20 + 2 * side_size, 2);
  const std::int64_t compression = os2 ? 0 : little_endian_at(bytes, 30, 4);
  const std::int64_t start = little_endian_at(bytes, 10, 4);
  if (compression > 3) refuse_kind("a BMP that holds a JPEG or a PNG");
  const std::int64_t stride = (width * bits + 31) / 32 * 4;
  if (compression == 1 || compression == 2 || start < 14 + little_endian_at(bytes, 14, 4) ||
      start + stride * (height - 1) + (width * bits + 7) / 8 > std::ssize(bytes)) {
    refuse_damaged("BMP");
  }
  return plain;
}

// TGA has no signature, only a header that makes sense.
bool looks_like_tga(std::string_view bytes) {
  const std::int64_t type = little_endian_at(bytes, 2, 1) & ~8;
  return bytes.size() >= 18 && little_endian_at(bytes, 1, 1) <= 1 && type >= 1 && type <= 3;
}

void inspect_tga(std::string_view bytes) {
  const auto field = [&](std::int64_t offset, int size) {
    return little_endian_at(bytes, offset, size);
  };
  check_image_size(field(12, 2), field(14, 2));
  if ((field(17, 1) & 0x10) != 0) refuse_kind("a TGA stored from right to left");
  if (field(1, 1) != 0 && field(3, 2) != 0) refuse_kind("a TGA whose palette does not start at 0");
  const bool run_length_coded = (field(2, 1) & 8) != 0;
  const std::int64_t pixel_size = (field(16, 1) + 7) / 8;
  std::int64_t end = 18 + field(0, 1) + field(1, 1) * field(5, 2) * ((field(7, 1) + 7) / 8);
  std::int64_t pixels = field(12, 2) * field(14, 2);
  while (run_length_coded && pixels > 0 && end < std::ssize(bytes)) {
    const std::int64_t packet = field(end, 1);
    const std::int64_t count = std::min(pixels, (packet & 127) + 1);
    end += 1 + (packet >= 128 ? 1 : count) * pixel_size;
    pixels -= count;
  }
  if (end + pixels * pixel_size > std::ssize(bytes)) refuse_damaged("TGA");
}

}  // namespace

InspectedImage inspect_image(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) {
    inspect_png(bytes);
    return {"PNG"};
  }
  if (bytes.starts_with("\xFF\xD8")) {
    inspect_jpeg(bytes);
    return {"JPEG"};
  }
  if (bytes.starts_with("BM")) return {"BMP", inspect_bmp(bytes)};
  if (looks_like_tga(bytes)) {
    inspect_tga(bytes);
    return {.format = "TGA", .declares_no_alpha = (little_endian_at(bytes, 17, 1) & 15) == 0};
  }
  if (bytes.empty()) throw InputError("the file is empty; copy or export the image again");
  if (bytes.starts_with("version https://git-lfs")) {
    throw InputError("this is a Git LFS pointer, not the image; run `git lfs pull`");
  }
  refuse_kind("not PNG, JPEG, WebP, BMP or TGA");
}

void check_image_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::texture_side) {
    throw InputError(fmt::format("the image is {}x{}; resize it, so that each side is from 1 to {}",
                                 width, height, limits::texture_side));
  }
}

[[noreturn]] void refuse_damaged(std::string_view format) {
  throw InputError(
      fmt::format("the {} file is cut short or damaged; copy or export it again", format));
}

[[noreturn]] void refuse_kind(std::string_view reason) {
  throw InputError(fmt::format("cannot read this image ({}); save it as a PNG", reason));
}

}  // namespace rc
