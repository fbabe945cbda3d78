#include <array>

#include "golden/file_comparison.h"
#include "images/decoders/exif.h"
#include "images/image_decoder.h"
#include "images/jpeg.h"
#include "images/png.h"
#include "images/webp.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc {
namespace {

std::string bytes_of(std::size_t value, int size, bool big_endian) {
  std::string bytes;
  for (int i = 0; i < size; ++i) {
    bytes += static_cast<char>(value >> 8 * (big_endian ? size - 1 - i : i));
  }
  return bytes;
}

// With another entry before the orientation.
std::string exif_with(int orientation, bool big_endian) {
  const auto number = [&](int value, int size) { return bytes_of(value, size, big_endian); };
  const auto entry = [&](int tag, int value) {
    return number(tag, 2) + number(3, 2) + number(1, 4) + number(value, 2) + number(0, 2);
  };
  return (big_endian ? "MM" : "II") + number(42, 2) + number(8, 4) + number(2, 2) +
         entry(0x0100, 3) + entry(0x0112, orientation) + number(0, 4);
}

std::string jpeg_with(std::string jpeg, const std::string& exif) {
  return jpeg.insert(
      2, "\xFF\xE1" + bytes_of(8 + exif.size(), 2, true) + std::string("Exif\0\0", 6) + exif);
}

std::string png_with(std::string png, const std::string& exif) {
  const std::string body = "eXIf" + exif;
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : body) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
  }
  return png.insert(33, bytes_of(exif.size(), 4, true) + body + bytes_of(~crc, 4, true));
}

std::string webp_with(std::string webp, const std::string& exif) {
  webp += "EXIF" + bytes_of(exif.size(), 4, false) + exif;
  return webp.replace(4, 4, bytes_of(webp.size() - 8, 4, false));
}

PictureFile picture_file_of(const std::string& bytes) {
  return read_picture_file(test::ScratchFolder().write("picture", bytes));
}

// Three letters a row.
Image lettered(std::string_view letters) {
  Image image({3, 2});
  for (int i = 0; i < 6; ++i) image.pixels[i] = Rgba8(letters[i], 0, 0, 255);
  return image;
}

std::string letters_of(const Image& image) {
  std::string rows;
  for (int y = 0; y < image.height; ++y) {
    if (y > 0) rows += '/';
    for (int x = 0; x < image.width; ++x) rows += static_cast<char>(image.at(x, y).r);
  }
  return rows;
}

}  // namespace

TEST_CASE("a picture is turned as its EXIF says, unless it is wanted as stored") {
  constexpr std::array shown{"abc/def",  "abc/def",  "cba/fed",  "fed/cba",  "def/abc",
                             "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def"};
  const int orientation = GENERATE(range(0, 10));
  const std::string exif = exif_with(orientation, GENERATE(false, true));
  const Image stored = lettered("abcdef");
  for (const std::string& file : {png_with(encode_png(stored, PngChannels::rgb), exif),
                                  webp_with(encode_webp(stored, 100, "odd"), exif)}) {
    CHECK(letters_of(picture_file_of(file).image) == shown[orientation]);
    CHECK(letters_of(decode_image(file, "photo").image) == shown[orientation]);
    CHECK(decode_image_as_stored(file, "texture").image == stored);
  }
}

TEST_CASE("a JPEG differs from its copy that EXIF turns") {
  Image image({16, 16}, {0, 0, 0, 255});
  image.at(0, 0) = Rgba8(255);
  const std::string jpeg = encode_jpeg(image, 100, "");
  const PictureFile plain = picture_file_of(jpeg);
  const PictureFile turned = picture_file_of(jpeg_with(jpeg, exif_with(6, true)));
  CHECK(turned.image.at(15, 0) == plain.image.at(0, 0));
  CHECK(compare_files(plain, turned, {}).difference.largest > 200);
}

TEST_CASE("a 16-bit picture is turned with all its bits") {
  const std::vector<std::uint16_t> stored{1, 2, 3, 4, 5, 6};
  const std::vector<std::uint16_t> shown{4, 1, 5, 2, 6, 9};
  const Difference difference =
      compare_files(
          picture_file_of(png_with(encode_grey_png({3, 2}, stored, {}), exif_with(6, true))),
          picture_file_of(encode_grey_png({2, 3}, shown, {})), {})
          .difference;
  CHECK(describe(difference) ==
        "1 of 6 pixels differs (16.67%), by up to 1 level at 1,2: 3 became 9, in 16 bits");
}

TEST_CASE("EXIF that is cut short before its orientation turns nothing") {
  const std::string file = jpeg_with("\xFF\xD8", exif_with(6, true));
  const std::size_t end_of_value = file.size() - 6;
  for (std::size_t size = 0; size <= file.size(); ++size) {
    CHECK(exif_orientation(file.substr(0, size)) == (size >= end_of_value ? 6 : 1));
  }
}

}  // namespace rc
