#include "images/decoders/dds.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "images/decoders/block_compression.h"
#include "images/decoders/header_fields.h"

namespace rc {
namespace {

// Where the header has them. Those from 128 on are there only if the code is DX10.
namespace dds_field {
constexpr std::size_t height = 12, width = 16, flags = 80, code = 84, bits = 88, masks = 92;
constexpr std::size_t shape = 112, dxgi = 128, dimension = 132, dx10_shape = 136, layers = 140;
constexpr std::size_t alpha_mode = 144;
}  // namespace dds_field

// A format has a code of four letters, or a number in the DXGI_FORMAT enumeration. There its
// typeless, plain and sRGB forms are neighbours.
struct DdsBlocks {
  std::array<std::string_view, 2> codes;
  int first_dxgi, last_dxgi;
  BlockFormat format;
};

constexpr auto dds_block_formats = std::to_array<DdsBlocks>({
    {{"DXT1"}, 70, 72, BlockFormat::bc1},
    {{"DXT2", "DXT3"}, 73, 75, BlockFormat::bc2},
    {{"DXT4", "DXT5"}, 76, 78, BlockFormat::bc3},
    {{"ATI1", "BC4U"}, 79, 80, BlockFormat::bc4},
    {{"BC4S"}, 81, 81, BlockFormat::bc4_signed},
    {{"ATI2", "BC5U"}, 82, 83, BlockFormat::bc5},
    {{"BC5S"}, 84, 84, BlockFormat::bc5_signed},
    {{}, 97, 99, BlockFormat::bc7},
});

// Which of a pixel's bits are red, green, blue and alpha. Grey has the same mask three times.
struct DdsMasks {
  int bits;
  std::array<std::uint64_t, 4> masks;
  int first_dxgi = 0, last_dxgi = 0;
};

constexpr auto dds_mask_formats = std::to_array<DdsMasks>({
    {64, {0xFFFF, 0xFFFF'0000, 0xFFFF'0000'0000, 0xFFFF'0000'0000'0000}, 11, 11},
    {32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, 23, 24},
    {32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, 27, 29},
    {16, {0xFFFF, 0xFFFF, 0xFFFF, 0}, 56, 56},
    {8, {0xFF, 0xFF, 0xFF, 0}, 60, 61},
    {8, {0, 0, 0, 0xFF}, 65, 65},
    {16, {0xF800, 0x7E0, 0x1F, 0}, 85, 85},
    {16, {0x7C00, 0x3E0, 0x1F, 0x8000}, 86, 86},
    {32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, 87, 87},
    {32, {0xFF0000, 0xFF00, 0xFF, 0}, 88, 88},
    {32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, 90, 91},
    {32, {0xFF0000, 0xFF00, 0xFF, 0}, 92, 93},
    {16, {0xF00, 0xF0, 0xF, 0xF000}, 115, 115},
});

std::int64_t dds_word(std::string_view file, std::size_t offset) {
  return little_endian_at(file, offset, 4);
}

DdsMasks masks_in_header(std::string_view file) {
  constexpr int alpha_flags = 0x3, rgb_flag = 0x40, grey_flag = 0x20000;
  const std::int64_t flags = dds_word(file, dds_field::flags);
  const std::int64_t bits = dds_word(file, dds_field::bits);
  if ((flags & (rgb_flag | grey_flag)) == 0 && flags != 0x2) {
    refuse_kind("a DDS with a palette, YUV or signed values");
  }
  if (bits < 8 || bits > 32 || bits % 8 != 0) refuse_damaged("DDS");
  DdsMasks format{static_cast<int>(bits)};
  auto& masks = format.masks;
  for (int c = 0; c < 4; ++c) masks[c] = dds_word(file, dds_field::masks + 4 * c);
  if ((flags & grey_flag) != 0) {
    // Pillow describes grey with the masks of colour, and in some versions with its bits too.
    if (bits > 16) format.bits = (flags & alpha_flags) != 0 ? 16 : 8;
    if (masks[0] >> format.bits != 0) masks[0] = 0xFF;
    if (masks[3] >> format.bits != 0) masks[3] = 0xFF00;
    masks[1] = masks[2] = masks[0];
  }
  if ((flags & alpha_flags) == 0) masks[3] = 0;
  return format;
}

ImageFile read_masked(const DdsMasks& format, ivec2 size, std::string_view data) {
  const auto& masks = format.masks;
  const std::size_t pixel_size = format.bits / 8;
  if (data.size() < pixel_size * size.x * size.y) refuse_damaged("DDS");
  const bool is_deep =
      std::ranges::any_of(masks, [](auto mask) { return std::popcount(mask) > 8; });
  ImageFile file(size.x, size.y, format_with(masks[0] != masks[1], masks[3] != 0), is_deep);
  for (std::size_t i = 0; i < file.image.pixels.size(); ++i) {
    const std::uint64_t pixel = little_endian_at(data, i * pixel_size, pixel_size);
    Rgba16 color(0, 0, 0, 65535);
    for (int c = 0; c < 4; ++c) {
      if (masks[c] == 0) continue;
      const int shift = std::countr_zero(masks[c]);
      color[c] = to_16_bits((pixel & masks[c]) >> shift, masks[c] >> shift);
    }
    file.set(i, color);
  }
  return file;
}

ImageFile read_blocks(BlockFormat format, ivec2 size, std::string_view data) {
  if (data.size() < compressed_size(format, size)) refuse_damaged("DDS");
  const bool is_grey = format == BlockFormat::bc4 || format == BlockFormat::bc4_signed;
  ImageFile file(size.x, size.y, format_with(!is_grey, true));
  decode_blocks(format, data, file.image);
  if (is_grey) {
    for (Rgba8& texel : file.image.pixels) texel.g = texel.b = texel.r;
  } else if (format == BlockFormat::bc5 || format == BlockFormat::bc5_signed) {
    // It is the format for normal maps, whose z follows from x and y.
    for (Rgba8& texel : file.image.pixels) {
      const int x = 2 * texel.r - 255;
      const int y = 2 * texel.g - 255;
      texel.b = 128 + static_cast<int>(std::sqrt(std::max(0, 255 * 255 - x * x - y * y))) / 2;
    }
  }
  file.drop_unused_alpha();
  return file;
}

ImageFile read_coded(std::string_view code, std::int64_t dxgi, ivec2 size, std::string_view data) {
  const auto has_number = [&](auto& row) {
    return dxgi >= row.first_dxgi && dxgi <= row.last_dxgi;
  };
  for (const DdsBlocks& row : dds_block_formats) {
    if (has_number(row) || std::ranges::count(row.codes, code) > 0) {
      return read_blocks(row.format, size, data);
    }
  }
  for (const DdsMasks& row : dds_mask_formats) {
    if (has_number(row)) return read_masked(row, size, data);
  }
  refuse_kind("a DDS that has neither unsigned integers nor blocks of BC1 to BC5 or BC7");
}

}  // namespace

ImageFile read_dds(std::string_view bytes) {
  constexpr int code_flag = 0x4, cube_or_volume = 0x200200, dx10_cube = 0x4, dx10_volume = 4;
  constexpr int premultiplied = 2, opaque = 3;
  const auto word = [&](std::size_t offset) { return dds_word(bytes, offset); };
  if (bytes.size() < dds_field::dxgi) refuse_damaged("DDS");
  const bool has_code = (word(dds_field::flags) & code_flag) != 0;
  const std::string_view code = has_code ? bytes.substr(dds_field::code, 4) : "";
  const bool is_dx10 = code == "DX10";
  const auto dx10_word = [&](std::size_t offset) { return is_dx10 ? word(offset) : 0; };
  const std::size_t header_size = is_dx10 ? 148 : 128;
  if (bytes.size() < header_size) refuse_damaged("DDS");
  if ((word(dds_field::shape) & cube_or_volume) != 0 ||
      (dx10_word(dds_field::dx10_shape) & dx10_cube) != 0 ||
      dx10_word(dds_field::dimension) == dx10_volume || dx10_word(dds_field::layers) > 1) {
    refuse_kind("a DDS that holds a cube map, a volume or an array, and not one picture");
  }
  check_image_size(word(dds_field::width), word(dds_field::height));
  const ivec2 size(word(dds_field::width), word(dds_field::height));
  const std::string_view data = bytes.substr(header_size);
  ImageFile file = has_code ? read_coded(code, dx10_word(dds_field::dxgi), size, data)
                            : read_masked(masks_in_header(bytes), size, data);
  const std::int64_t alpha_mode = dx10_word(dds_field::alpha_mode) & 7;
  if (alpha_mode == premultiplied || code == "DXT2" || code == "DXT4") file.divide_by_alpha();
  if (alpha_mode == opaque) file.drop_alpha();
  return file;
}

}  // namespace rc
