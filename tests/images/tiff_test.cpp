#include <tiffio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/errors.h"
#include "base/files.h"
#include "base/process.h"
#include "images/image_decoder.h"
#include "tests/models/binary_files.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

using Levels = std::vector<std::uint16_t>;

struct Tiff {
  std::string samples;  // rows of whole pixels
  ivec2 size{2, 1};
  int photometric = PHOTOMETRIC_RGB;
  int channels = 3;
  int bits = 8;
  Levels extras;
  int sample_format = SAMPLEFORMAT_UINT;
  int compression = COMPRESSION_NONE;
  int orientation = ORIENTATION_TOPLEFT;
  bool is_tiled = false;
  bool has_planes = false;
  std::array<Levels, 3> palette;
  const char* mode = "w";
  int pages = 1;
};

void set_tags(TIFF* file, const Tiff& tiff) {
  TIFFSetField(file, TIFFTAG_IMAGEWIDTH, tiff.size.x);
  TIFFSetField(file, TIFFTAG_IMAGELENGTH, tiff.size.y);
  TIFFSetField(file, TIFFTAG_PHOTOMETRIC, tiff.photometric);
  TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, tiff.channels);
  TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, tiff.bits);
  TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, tiff.sample_format);
  TIFFSetField(file, TIFFTAG_COMPRESSION, tiff.compression);
  TIFFSetField(file, TIFFTAG_ORIENTATION, tiff.orientation);
  TIFFSetField(file, TIFFTAG_PLANARCONFIG,
               tiff.has_planes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField(file, tiff.is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16);
  if (tiff.is_tiled) TIFFSetField(file, TIFFTAG_TILEWIDTH, 16);
  if (!tiff.extras.empty()) {
    TIFFSetField(file, TIFFTAG_EXTRASAMPLES, static_cast<int>(tiff.extras.size()),
                 tiff.extras.data());
  }
  if (const auto& maps = tiff.palette; !maps[0].empty()) {
    TIFFSetField(file, TIFFTAG_COLORMAP, maps[0].data(), maps[1].data(), maps[2].data());
  }
  if (tiff.photometric == PHOTOMETRIC_YCBCR)
    TIFFSetField(file, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
}

void write_plane(TIFF* file, const Tiff& tiff, const std::string& samples, int plane) {
  const std::size_t row = samples.size() / tiff.size.y;
  const std::size_t tile_row = tiff.is_tiled ? row / tiff.size.x * 16 : row;
  for (int y = 0; y < tiff.size.y; y += 16) {
    for (std::size_t x = 0; x < row; x += tile_row) {
      std::string tile;
      for (int i = 0; i < std::min(16, tiff.size.y - y); ++i) {
        tile += samples.substr((y + i) * row + x, tile_row);
        tile.resize((i + 1) * tile_row);
      }
      if (tiff.is_tiled) {
        tile.resize(16 * tile_row);
        TIFFWriteTile(file, tile.data(), x / tile_row * 16, y, 0, plane);
      } else {
        TIFFWriteEncodedStrip(file, TIFFComputeStrip(file, y, plane), tile.data(), tile.size());
      }
    }
  }
}

std::string encode_tiff(const Tiff& tiff) {
  const ScratchFolder folder;
  TIFF* file = TIFFOpen((folder / "a.tif").c_str(), tiff.mode);
  for (int page = 0; page < tiff.pages; ++page) {
    set_tags(file, tiff);
    const std::size_t planes = tiff.has_planes ? tiff.channels : 1;
    for (std::size_t plane = 0; plane < planes; ++plane) {
      std::string samples;
      for (std::size_t i = 0; i < tiff.samples.size(); ++i) {
        if (i * 8 / tiff.bits % planes == plane) samples += tiff.samples[i];
      }
      write_plane(file, tiff, samples, plane);
    }
    TIFFWriteDirectory(file);
  }
  TIFFClose(file);
  return read_file(folder / "a.tif");
}

DecodedImage decoded(const Tiff& tiff) { return decode_image(encode_tiff(tiff), "x"); }

std::vector<int> channel_of(const Tiff& tiff, int channel) {
  std::vector<int> levels;
  for (const DecodedImage file = decoded(tiff); const Rgba8 pixel : file.image.pixels) {
    levels.push_back(pixel[channel]);
  }
  return levels;
}

const Tiff palette_tiff{
    .samples = "\x40",
    .photometric = PHOTOMETRIC_PALETTE,
    .channels = 1,
    .bits = 2,
    .palette = {{{0x1200, 0xFF00, 0, 0}, {0, 0, 0, 0}, {0xFFFF, 0x3434, 0, 0}}}};

}  // namespace

TEST_CASE("a TIFF's samples are kept exactly, however they are stored") {
  Tiff tiff{.size = {19, 18}, .channels = 4, .extras = {EXTRASAMPLE_UNASSALPHA}};
  tiff.bits = GENERATE(8, 16);
  tiff.is_tiled = GENERATE(false, true);
  tiff.has_planes = GENERATE(false, true);
  tiff.compression = GENERATE(COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE);
  tiff.mode = GENERATE("wl", "wb8");  // the second is a big-endian BigTIFF
  Random random(1);
  Levels expected(19 * 18 * 4);
  for (std::uint16_t& level : expected) {
    level = tiff.bits == 8 ? random.integer(0, 255) * 257 : random.integer(0, 65535);
    tiff.samples += bytes_of(level).substr(0, tiff.bits / 8);
  }
  CHECK(decode_deep_rgba(encode_tiff(tiff), "x") == expected);
}

TEST_CASE("a grey TIFF is read at any depth, and a deep one keeps its bits") {
  Tiff tiff{.samples = "\x80", .photometric = PHOTOMETRIC_MINISWHITE, .channels = 1, .bits = 1};
  CHECK(channel_of(tiff, 1) == std::vector{0, 255});
  tiff.photometric = PHOTOMETRIC_MINISBLACK;
  tiff.bits = 4;
  CHECK(channel_of(tiff, 2) == std::vector{136, 0});
  CHECK(decoded(tiff).format == TextureFormat::luminance);
  tiff.bits = 12;
  tiff.samples = "\xFF\xF5\x55";
  CHECK(decoded(tiff).deep_red == Levels{0xFFFF, 0x5555});
  tiff.bits = 32;
  tiff.sample_format = SAMPLEFORMAT_IEEEFP;
  tiff.samples = bytes_of(0.2F, 1.F);
  CHECK(decoded(tiff).deep_red == Levels{0x3333, 0xFFFF});
  tiff.samples = bytes_of(0.2F, 812.F);
  CHECK_THROWS_WITH(decoded(tiff), ContainsSubstring("outside 0 to 1"));
}

TEST_CASE("a TIFF's palette may have its colours in either byte or in both") {
  CHECK(channel_of(palette_tiff, 0) == std::vector{255, 0x12});
  CHECK(channel_of(palette_tiff, 2) == std::vector{0x34, 255});
  Tiff old = palette_tiff;
  old.palette = {{{0x12, 0xFF, 0, 0}, {0, 0, 0, 0}, {0xFF, 0x34, 0, 0}}};
  CHECK(decoded(old).image == decoded(palette_tiff).image);
}

TEST_CASE("a TIFF's extra sample is premultiplied alpha, straight alpha or no alpha, as it says") {
  const auto pixel_with = [](std::uint16_t extra) {
    return decoded(
               {.samples = "\x33\x11\x22\x33", .size = {1, 1}, .channels = 4, .extras = {extra}})
        .image.at(0, 0);
  };
  CHECK(pixel_with(EXTRASAMPLE_ASSOCALPHA) == Rgba8(255, 85, 170, 0x33));
  CHECK(pixel_with(EXTRASAMPLE_UNASSALPHA) == Rgba8(0x33, 0x11, 0x22, 0x33));
  CHECK(pixel_with(EXTRASAMPLE_UNSPECIFIED) == Rgba8(0x33, 0x11, 0x22, 255));
}

TEST_CASE("a TIFF is turned as its orientation says") {
  const std::vector<std::vector<int>> shown{
      {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
      {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  Tiff grey{.samples = "\1\2\3\4\5\6",
            .size = {3, 2},
            .photometric = PHOTOMETRIC_MINISBLACK,
            .channels = 1};
  Tiff cmyk{.size = {3, 2}, .photometric = PHOTOMETRIC_SEPARATED, .channels = 4};
  for (int red = 1; red <= 6; ++red) cmyk.samples += bytes_of(255 - red);
  for (int orientation = 1; orientation <= 8; ++orientation) {
    CAPTURE(orientation);
    grey.orientation = cmyk.orientation = orientation;
    CHECK(decoded(grey).image.width == (orientation <= 4 ? 3 : 2));
    CHECK(channel_of(grey, 0) == shown[orientation - 1]);
    CHECK(channel_of(cmyk, 0) == shown[orientation - 1]);
  }
}

TEST_CASE("a TIFF may hold a JPEG") {
  Tiff tiff{.size = {20, 20}, .compression = COMPRESSION_JPEG};
  tiff.photometric = GENERATE(PHOTOMETRIC_RGB, PHOTOMETRIC_YCBCR);
  tiff.is_tiled = GENERATE(false, true);
  for (int i = 0; i < 400; ++i) tiff.samples += "\xC0\x40\x20";
  const glm::ivec4 error = glm::ivec4(decoded(tiff).image.at(5, 5)) - glm::ivec4(192, 64, 32, 255);
  CHECK(glm::all(glm::lessThan(glm::abs(error), glm::ivec4(3))));
}

TEST_CASE("a TIFF tells whether it has more pages") {
  Tiff tiff = palette_tiff;
  CHECK_FALSE(decoded(tiff).may_have_more_pictures);
  tiff.pages = 2;
  CHECK(decoded(tiff).may_have_more_pictures);
}

TEST_CASE("a TIFF that is cut short is refused, and libtiff prints nothing") {
  Tiff tiff = palette_tiff;  // without its palette, libtiff would call one of 8 bits grey
  tiff.samples = "\1\2";
  tiff.bits = 8;
  for (Levels& map : tiff.palette) map.resize(256);
  const std::string bytes = encode_tiff(tiff);
  const FileDescriptor errors(dup(STDERR_FILENO));
  const FileDescriptor printed = open_memory_file("printed");
  dup2(printed.number(), STDERR_FILENO);
  for (std::size_t size = 4; size < bytes.size(); size += 7) {
    CHECK_THROWS_WITH(decode_image(bytes.substr(0, size), "x"), ContainsSubstring("cut short"));
  }
  dup2(errors.number(), STDERR_FILENO);
  CHECK(lseek(printed.number(), 0, SEEK_END) == 0);
}

TEST_CASE("a TIFF's sizes and compression are checked before it is decoded") {
  const auto with_tag = [](std::uint16_t tag, int value) {
    std::string bytes = encode_tiff({.samples = "abcdef", .is_tiled = true, .mode = "wl"});
    const std::size_t entry = bytes.find(bytes_of(tag, std::uint16_t{TIFF_SHORT}, 1));
    return decode_image(bytes.replace(entry + 2, 10, bytes_of(std::uint16_t{TIFF_LONG}, 1, value)),
                        "x");
  };
  CHECK(with_tag(TIFFTAG_IMAGEWIDTH, 3).image.width == 3);
  CHECK_THROWS_WITH(with_tag(TIFFTAG_IMAGEWIDTH, 70000), ContainsSubstring("70000x1"));
  CHECK_THROWS_WITH(with_tag(TIFFTAG_TILEWIDTH, 1 << 28), ContainsSubstring("damaged"));
  CHECK_THROWS_WITH(with_tag(TIFFTAG_COMPRESSION, COMPRESSION_JP2000),
                    ContainsSubstring("save it as a PNG"));
}

}  // namespace rc::test
