#include <cstdint>
#include <string>
#include <vector>

#include "base/errors.h"
#include "base/files.h"
#include "images/decoders/block_compression.h"
#include "images/image_decoder.h"
#include "tests/models/binary_files.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

// `format` is the header's flags, code, bits and masks, as far as they are not 0.
std::string dds_header(ivec2 size, const std::string& format) {
  std::string header = "DDS " + bytes_of(124, 0x1007, size.y, size.x);
  header.resize(76);
  header += bytes_of(32) + format;
  header.resize(128);
  return header;
}

std::string coded_dds(const std::string& code, ivec2 size = {4, 1}) {
  return dds_header(size, bytes_of(4) + code);
}

std::string dx10_dds(int format, ivec2 size = {4, 1}, int alpha_mode = 0) {
  return coded_dds("DX10", size) + bytes_of(format, 3, 0, 1, alpha_mode);
}

using Texels = std::vector<Rgba8>;

// Also checks that none of the file can be left out.
Texels texels_of(const std::string& dds) {
  for (std::size_t size = 4; size < dds.size(); ++size) {
    CHECK_THROWS_WITH(decode_image(dds.substr(0, size), "x"), ContainsSubstring("cut short"));
  }
  const Image image = decode_image(dds, "x").image;
  return {image.pixels.begin(), image.pixels.end()};
}

// The first row's texels take the choices 0 to 3.
const std::string red_to_blue = bytes_of(0x001F'F800, 0b11'10'01'00);
const std::string blue_to_red = bytes_of(0xF800'001FU, 0b11'10'01'00);

// The first row's texels take the choices 0, 2, 6 and 7.
std::string channel_block(int first, int second) {
  return bytes_of(07620 << 16 | (second & 255) << 8 | (first & 255), 0);
}

}  // namespace

TEST_CASE("a DDS's masks say where its channels are") {
  const auto texel = [](const std::string& format, const std::string& bytes) {
    return texels_of(dds_header({1, 1}, format) + bytes).at(0);
  };
  CHECK(texel(bytes_of(0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000), "\1\2\3\4") ==
        Rgba8(3, 2, 1, 4));
  CHECK(texel(bytes_of(0x40, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000), "\1\2\3\4") ==
        Rgba8(1, 2, 3, 255));
  CHECK(texel(bytes_of(0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF), "\1\2\3") == Rgba8(3, 2, 1, 255));
  CHECK(texel(bytes_of(0x40, 0, 16, 0xF800, 0x7E0, 0x1F), "\xA1\xFA") == Rgba8(255, 85, 8, 255));
  CHECK(texel(bytes_of(0x20001, 0, 16, 0xFF, 0, 0, 0xFF00), "\1\2") == Rgba8(1, 1, 1, 2));
  CHECK(texel(bytes_of(0x20000, 0, 24, 0xFF0000, 0xFF00, 0xFF), "\7") == Rgba8(7, 7, 7, 255));
  CHECK(texel(bytes_of(0x2, 0, 8, 0, 0, 0, 0xFF), "\7") == Rgba8(0, 0, 0, 7));
}

TEST_CASE("a DDS's DX10 header names its format and the meaning of its alpha") {
  CHECK(texels_of(dx10_dds(29, {1, 1}) + "\x11\x22\x33\x33") == Texels{{17, 34, 51, 51}});
  CHECK(texels_of(dx10_dds(87, {1, 1}, 2) + "\x11\x22\x33\x33") == Texels{{255, 170, 85, 51}});
  CHECK(texels_of(dx10_dds(28, {1, 1}, 3) + "\x11\x22\x33\x33") == Texels{{17, 34, 51, 255}});
  CHECK(decode_image(dx10_dds(56, {1, 1}) + "\x34\x12", "x").deep_red.at(0) == 0x1234);
  CHECK(texels_of(dx10_dds(72) + red_to_blue) == texels_of(coded_dds("DXT1") + red_to_blue));
}

TEST_CASE("the order of a block's colours gives BC1 transparency, but not BC2 or BC3") {
  CHECK(texels_of(coded_dds("DXT1") + red_to_blue) ==
        Texels{{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}});
  CHECK(decode_image(coded_dds("DXT1") + red_to_blue, "x").format == TextureFormat::rgb);
  CHECK(texels_of(coded_dds("DXT1") + blue_to_red) ==
        Texels{{0, 0, 255, 255}, {255, 0, 0, 255}, {127, 0, 127, 255}, {0, 0, 0, 0}});
  CHECK(texels_of(coded_dds("DXT3") + bytes_of(0xF210, 0) + blue_to_red) ==
        Texels{{0, 0, 255, 0}, {255, 0, 0, 17}, {85, 0, 170, 34}, {170, 0, 85, 255}});
  CHECK(texels_of(coded_dds("DXT5") + channel_block(80, 10) + blue_to_red) ==
        Texels{{0, 0, 255, 80}, {255, 0, 0, 70}, {85, 0, 170, 30}, {170, 0, 85, 20}});
}

TEST_CASE("a DDS of BC4 is grey, and one of BC5 is a normal map") {
  CHECK(texels_of(coded_dds("ATI1") + channel_block(10, 60)) ==
        Texels{{10, 10, 10, 255}, {20, 20, 20, 255}, {0, 0, 0, 255}, Rgba8(255)});
  CHECK(texels_of(coded_dds("BC4S") + channel_block(-128, -77)) ==
        Texels{{1, 1, 1, 255}, {11, 11, 11, 255}, {1, 1, 1, 255}, Rgba8(255)});
  const Texels normals =
      texels_of(coded_dds("ATI2") + channel_block(204, 204) + channel_block(128, 128));
  CHECK(normals[0] == Rgba8(204, 128, 229, 255));  // 0.6, 0, 0.8
  CHECK(texels_of(coded_dds("BC5S") + channel_block(76, 76) + channel_block(0, 0))[0] ==
        normals[0]);
}

TEST_CASE("blocks run in rows, and those at the edges are cut to the image") {
  std::string blocks;
  for (const int level : {10, 20, 30, 40}) blocks += bytes_of(level, 0);
  Image image({5, 6});
  REQUIRE(compressed_size(BlockFormat::bc4, image.size()) == blocks.size());
  decode_blocks(BlockFormat::bc4, blocks, image);
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 5; ++x)
      CHECK(image.at(x, y) == Rgba8(10 + x / 4 * 10 + y / 4 * 20, 0, 0, 255));
  }
}

TEST_CASE("every mode and partition of BC7 gives the texels that another decoder does") {
  std::string dds = dx10_dds(98, {4 * 64, 4 * 8});
  Random random(7);
  for (int mode = 0; mode < 8; ++mode) {
    for (int partition = 0; partition < 64; ++partition) {
      const int rest = random.integer(0, 65535);
      dds += bytes_of((rest << 7 | partition << 1 | 1) << mode);
      for (int i = 0; i < 12; ++i) dds += static_cast<char>(random.integer(0, 255));
    }
  }
  const Image image = decode_image(dds, "x").image;
  // Of the bytes that Pillow 9.4 makes of this file.
  CHECK(content_hash({reinterpret_cast<const char*>(image.pixels.data()),
                      4 * image.pixels.size()}) == "f01a43210ce0babc");
}

TEST_CASE("a DDS that is no plain picture, or too large, is refused with the reason") {
  const std::string data(96, '\0');
  CHECK_THROWS_WITH(decode_image(dx10_dds(95) + data, "x"), ContainsSubstring("BC1 to BC5 or BC7"));
  CHECK_THROWS_WITH(decode_image(coded_dds("DXT1").replace(112, 4, bytes_of(0xFE00)) + data, "x"),
                    ContainsSubstring("cube map"));
  CHECK_THROWS_WITH(decode_image(coded_dds("DXT1", {-1, 4}) + data, "x"),
                    ContainsSubstring("4294967295x4"));
  CHECK_THROWS_WITH(decode_image(coded_dds("DXT1", ivec2(16384)) + data, "x"),
                    ContainsSubstring("cut short"));
}

}  // namespace rc::test
