#include "images/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace rc {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunk_overhead = 12;  // length, type and checksum

// The header's numbers.
enum class ColorType : char { grey = 0, rgb = 2, rgba = 6 };

// Trying all five filters on each row would take longer than the compression.
constexpr std::uint8_t up_filter = 2;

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

void append_chunk(std::string& png, std::string_view type, std::string_view data) {
  png += big_endian(data.size());
  const std::size_t start = png.size();
  png.append(type).append(data);
  png += big_endian(checksum(std::string_view(png).substr(start)));
}

// tEXt is Latin-1. Other text needs iTXt, which has four more bytes: no compression, no language.
void append_text(std::string& png, const std::string& keyword, const std::string& text) {
  const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
  append_chunk(png, ascii ? "tEXt" : "iTXt", keyword + std::string(ascii ? 1 : 5, '\0') + text);
}

// Compresses bytes into IDAT chunks.
class Deflater {
 public:
  explicit Deflater(std::string& png) : png_(png) {
    isal_deflate_init(&stream_);
    stream_.level = 1;
    stream_.level_buf = memory_.get() + chunk_bytes;
    stream_.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream_.gzip_flag = IGZIP_ZLIB;
    stream_.next_out = memory_.get();
    stream_.avail_out = chunk_bytes;
  }

  void add(std::span<std::uint8_t> bytes, bool is_last) {
    // If ISA-L's main loop meets a stream's first byte, it hashes the address of `stream_`, and now
    // and then the file differs from run to run. So we start with too few bytes for that loop.
    const std::size_t first = stream_.total_out == 0 ? std::min<std::size_t>(bytes.size(), 8) : 0;
    if (first > 0) feed(bytes.first(first), SYNC_FLUSH, false);
    feed(bytes.subspan(first), NO_FLUSH, is_last);
  }

 private:
  static constexpr std::size_t chunk_bytes = 64 << 10;

  void feed(std::span<std::uint8_t> bytes, int flush, bool is_last) {
    stream_.next_in = bytes.data();
    stream_.avail_in = bytes.size();
    stream_.flush = flush;
    stream_.end_of_stream = is_last ? 1 : 0;
    for (bool is_done = false; !is_done;) {
      if (isal_deflate(&stream_) != COMP_OK) throw std::logic_error("ISA-L refused a stream");
      is_done = is_last ? stream_.internal_state.state == ZSTATE_END : stream_.avail_in == 0;
      if (stream_.avail_out > 0 && !(is_last && is_done)) continue;
      append_chunk(png_, "IDAT",
                   {reinterpret_cast<char*>(memory_.get()), chunk_bytes - stream_.avail_out});
      stream_.next_out = memory_.get();
      stream_.avail_out = chunk_bytes;
    }
  }

  std::string& png_;
  std::unique_ptr<std::uint8_t[]> memory_ =
      std::make_unique_for_overwrite<std::uint8_t[]>(chunk_bytes + ISAL_DEF_LVL1_DEFAULT);
  isal_zstream stream_;
};

// filter_row(y, out) writes a row's bytes less those above them, and may spoil one more. The rows
// go to the compressor in bands that are still in the cache.
template <class FilterRow>
std::string encode_rows(ivec2 size, ColorType type, std::size_t pixel_bytes, const PngText& text,
                        const FilterRow& filter_row) {
  const std::size_t row_bytes = 1 + size.x * pixel_bytes;
  std::string png(png_signature);
  png.reserve(row_bytes * size.y / 4);
  const char bit_depth = type == ColorType::grey ? 16 : 8;
  append_chunk(png, "IHDR",
               big_endian(size.x) + big_endian(size.y) +
                   std::string{bit_depth, static_cast<char>(type), 0, 0, 0});
  for (const auto& [keyword, value] : text) append_text(png, keyword, value);

  constexpr std::size_t band_bytes = 128 << 10;
  const int band_rows = std::min(static_cast<int>(band_bytes / row_bytes) + 1, size.y);
  std::vector<std::uint8_t> band(band_rows * row_bytes + 1);
  Deflater deflater(png);
  for (int y = 0; y < size.y;) {
    std::size_t filled = 0;
    for (const int end = std::min(y + band_rows, size.y); y < end; ++y, filled += row_bytes) {
      band[filled] = up_filter;
      filter_row(y, &band[filled + 1]);
    }
    deflater.add(std::span(band).first(filled), y == size.y);
  }
  append_chunk(png, "IEND", {});
  return png;
}

// Much of a picture is a plain background, where nothing is left to move.
template <std::size_t pixel_bytes, std::size_t count>
void subtract_pixels(const Rgba8* pixels, const Rgba8* pixels_above, std::uint8_t* out) {
  const auto* row = reinterpret_cast<const std::uint8_t*>(pixels);
  const auto* above = reinterpret_cast<const std::uint8_t*>(pixels_above);
  std::array<std::uint8_t, 4 * count> changes;
  std::uint8_t any = 0;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    changes[i] = row[i] - above[i];
    any |= changes[i];
  }
  if (any == 0) return void(std::memset(out, 0, pixel_bytes * count));
  // An alpha that is not wanted is overwritten by the next pixel.
  for (std::size_t i = 0; i < count; ++i) std::memcpy(out + pixel_bytes * i, &changes[4 * i], 4);
}

template <std::size_t pixel_bytes>
std::string encode_colors(const Image& image, ColorType type, const PngText& text) {
  const std::vector<Rgba8> zeros(image.width, Rgba8(0));
  return encode_rows(image.size(), type, pixel_bytes, text, [&](int y, std::uint8_t* out) {
    constexpr std::size_t run = 16;
    const Rgba8 *row = &image.at(0, y), *above = y > 0 ? &image.at(0, y - 1) : zeros.data();
    const std::size_t width = image.width;
    std::size_t x = 0;
    for (; x + run <= width; x += run)
      subtract_pixels<pixel_bytes, run>(row + x, above + x, out + pixel_bytes * x);
    for (; x < width; ++x)
      subtract_pixels<pixel_bytes, 1>(row + x, above + x, out + pixel_bytes * x);
  });
}

}  // namespace

std::string encode_png(const Image& image, PngChannels channels, const PngText& text) {
  return channels == PngChannels::rgb ? encode_colors<3>(image, ColorType::rgb, text)
                                      : encode_colors<4>(image, ColorType::rgba, text);
}

std::string encode_grey_png(ivec2 size, std::span<const std::uint16_t> levels,
                            const PngText& text) {
  const std::size_t width = size.x;
  return encode_rows(size, ColorType::grey, 2, text, [&](int y, std::uint8_t* __restrict out) {
    const std::uint16_t* row = &levels[y * width];
    for (std::size_t x = 0; x < width; ++x) {
      const std::uint16_t above = y > 0 ? (row - width)[x] : 0;
      out[2 * x] = (row[x] >> 8) - (above >> 8);
      out[2 * x + 1] = row[x] - above;
    }
  });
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
