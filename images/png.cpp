#include "images/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "images/stb_write.h"

namespace rc {

unsigned char* zlib_compress(unsigned char* data, int size, int* compressed_size, int /*quality*/) {
  const std::size_t capacity = size + size / 8 + 1024;
  const auto scratch = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  auto* compressed = static_cast<unsigned char*>(std::malloc(capacity));  // stb frees it
  isal_zstream stream;
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = scratch.get();
  stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream.gzip_flag = IGZIP_ZLIB;
  stream.next_in = data;
  stream.next_out = compressed;
  stream.avail_out = capacity;
  const auto feed = [&](int count, bool is_last) {
    stream.avail_in = count;
    stream.flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    stream.end_of_stream = is_last ? 1 : 0;
    return isal_deflate(&stream) == COMP_OK;
  };
  // If ISA-L's main loop meets a stream's first byte, it hashes the address of `stream`, and now
  // and then the file differs from run to run. So we start with too few bytes for that loop.
  const int first = std::min(size, 8);
  if (compressed == nullptr || !feed(first, false) || !feed(size - first, true) ||
      stream.internal_state.state != ZSTATE_END) {
    std::free(compressed);
    return nullptr;
  }
  *compressed_size = static_cast<int>(stream.total_out);
  return compressed;
}

namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunk_overhead = 12;  // length, type and checksum
constexpr std::size_t png_header_end = png_signature.size() + chunk_overhead + 13;

std::uint32_t checksum(std::string_view bytes) {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::uint32_t from_big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const unsigned char byte : bytes.substr(0, 4)) value = value << 8 | byte;
  return value;
}

// tEXt is Latin-1. Other text needs iTXt, which has four more bytes: no compression, no language.
std::string text_chunk(const std::string& keyword, const std::string& text) {
  const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
  const std::string body =
      (ascii ? "tEXt" : "iTXt") + keyword + std::string(ascii ? 1 : 5, '\0') + text;
  return big_endian(body.size() - 4) + body + big_endian(checksum(body));
}

std::unique_ptr<std::uint8_t[]> without_alpha(const Image& image) {
  const std::span<const Rgba8> pixels = image.pixels;
  auto rgb = std::make_unique_for_overwrite<std::uint8_t[]>(pixels.size() * 3 + 1);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    std::memcpy(&rgb[3 * i], &pixels[i], 4);  // the next pixel overwrites this alpha
  }
  return rgb;
}

std::string encode_rows(const std::uint8_t* rows, ivec2 size, int pixel_bytes,
                        const PngText& text) {
  // Trying all five filters on each row would take longer than the compression.
  [[maybe_unused]] static const int up_filter = stbi_write_force_png_filter = 2;
  int length = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> encoded(
      stbi_write_png_to_mem(rows, 0, size.x, size.y, pixel_bytes, &length), &std::free);
  if (!encoded) throw std::bad_alloc();
  const std::string_view plain(reinterpret_cast<const char*>(encoded.get()), length);
  std::string png(plain.substr(0, png_header_end));
  for (const auto& [keyword, value] : text) png += text_chunk(keyword, value);
  png += plain.substr(png_header_end);
  return png;
}

}  // namespace

std::string encode_png(const Image& image, PngChannels channels, const PngText& text) {
  const auto rgb = channels == PngChannels::rgb ? without_alpha(image) : nullptr;
  const auto* rows = rgb ? rgb.get() : reinterpret_cast<const std::uint8_t*>(image.pixels.data());
  return encode_rows(rows, image.size(), rgb ? 3 : 4, text);
}

// stb writes only 8 bits. But its grey with alpha has the same rows, so only the header changes.
std::string encode_grey_png(ivec2 size, std::span<const std::uint16_t> levels,
                            const PngText& text) {
  std::vector<std::uint8_t> rows(2 * levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    rows[2 * i] = levels[i] >> 8;
    rows[2 * i + 1] = levels[i] & 0xFF;
  }
  std::string png = encode_rows(rows.data(), size, 2, text);
  constexpr std::size_t type = png_signature.size() + 4;
  constexpr std::size_t bit_depth = type + 12;
  constexpr std::size_t sum = png_header_end - 4;
  png[bit_depth] = 16;
  png[bit_depth + 1] = 0;  // the colour type
  png.replace(sum, 4, big_endian(checksum(std::string_view(png).substr(type, sum - type))));
  return png;
}

std::optional<PngText> read_png_text(std::string_view bytes) {
  if (!bytes.starts_with(png_signature)) return std::nullopt;
  bytes.remove_prefix(png_signature.size());
  PngText text;
  bool has_pixels = false;
  while (bytes.size() >= chunk_overhead) {
    const std::size_t length = from_big_endian(bytes);
    if (length > bytes.size() - chunk_overhead) break;
    if (checksum(bytes.substr(4, 4 + length)) != from_big_endian(bytes.substr(8 + length))) break;
    const std::string_view type = bytes.substr(4, 4);
    const std::string_view data = bytes.substr(8, length);
    if (type == "IEND" && has_pixels) return text;
    has_pixels |= type == "IDAT";
    if (type == "tEXt" || type == "iTXt") {
      const std::string_view keyword = data.substr(0, data.find('\0'));
      const std::string gap(type == "tEXt" ? 1 : 5, '\0');
      if (data.substr(keyword.size()).starts_with(gap)) {
        text.emplace(keyword, data.substr(keyword.size() + gap.size()));
      }
    }
    bytes.remove_prefix(chunk_overhead + length);
  }
  return std::nullopt;
}

}  // namespace rc
