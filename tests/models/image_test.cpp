#include <webp/encode.h>

#include "base/files.h"
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

using Short = std::uint16_t;

// Each is two pixels wide and one high: red, then blue.
const std::string bmp = "BM" +
                        bytes_of(62, 0, 54, 40, 2, 1, Short{1}, Short{24}, 0, 8, 0, 0, 0, 0) +
                        std::string("\0\0\xFF\xFF\0\0", 6);
const std::string os2_bmp = "BM" + bytes_of(36, 0, 32, 12, Short{2}, Short{1}, Short{1}, Short{1}) +
                            std::string("\0\0\xFF\xFF\0\0\x40", 7);
const std::string tga =
    bytes_of(0x020000, 0, 0, Short{2}, Short{1}, Short{24}) + std::string("\0\0\xFF\xFF\0\0", 6);
const std::string run_length_tga = bytes_of(0x0A0000, 0, 0, Short{2}, Short{1}, Short{24}) +
                                   std::string("\0\0\0\xFF\x80\xFF\0\0", 8);
const std::string run_length_bmp =
    "BM" + bytes_of(68, 0, 62, 40, 2, 1, Short{1}, Short{8}, 1, 6, 0, 0, 2, 0) +
    bytes_of(0xFF0000, 0x0000FF) + std::string("\1\0\1\1\0\1", 6);
const std::string bmp_with_palette =
    "BM" + bytes_of(66, 0, 58, 40, 2, 1, Short{1}, Short{24}, 0, 8, 0, 0, 1, 0, 0x123456) +
    std::string("\0\0\xFF\xFF\0\0", 6);
const std::string tga_with_unused_alpha =
    bytes_of(0x020000, 0, 0, Short{2}, Short{1}, Short{32}, 0xFF0000, 0x0000FF);
const std::string mirrored_tga = bytes_of(0x020000, 0, 0, Short{2}, Short{1}, Short{0x1018}) +
                                 std::string("\xFF\0\0\0\0\xFF", 6);

// Its palette is red and blue, and blue is the background. It lacks the byte that ends a GIF.
std::string gif_of_width(Short width, const std::string& extension = "") {
  return "GIF89a" + bytes_of(width, Short{1}) + std::string("\x80\1\0\xFF\0\0\0\0\xFF", 9) +
         extension + ',' + bytes_of(0, Short{2}, Short{1}) + std::string("\0\2\2\x44\x0A\0", 6);
}

std::string png_chunk(const std::string& type, const std::string& data) {
  return bytes_of(__builtin_bswap32(data.size())) + type + data +
         bytes_of(__builtin_bswap32(crc_of(type + data)));
}

// Xcode's: its pixels are BGR, and deflated with no zlib header.
const std::string apple_png =
    "\x89PNG\r\n\x1a\n" + png_chunk("CgBI", std::string("\x50\0\x20\6", 4)) +
    png_chunk("IHDR", std::string("\0\0\0\2\0\0\0\1\x08\2\0\0\0", 13)) +
    png_chunk("IDAT", std::string("\1\7\0\xF8\xFF\0\0\0\xFF\xFF\0\0\0\0\0\0", 16)) +
    png_chunk("IEND", "");

Image red_and_blue() {
  Image image({2, 1});
  image.pixels = {{255, 0, 0, 255}, {0, 0, 255, 255}};
  return image;
}

std::string lossless_webp(const Image& image) {
  std::uint8_t* bytes = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(&image.pixels[0][0], image.width, image.height,
                                                  4 * image.width, &bytes);
  std::string webp(reinterpret_cast<const char*>(bytes), size);
  WebPFree(bytes);
  return webp;
}

std::string jpeg_segment(char marker, const std::string& content) {
  const std::size_t size = content.size() + 2;
  return std::string{'\xFF', marker, static_cast<char>(size >> 8), static_cast<char>(size)} +
         content;
}

// A table of codes that all have one length.
std::string huffman_table(char name, int length, const std::string& values) {
  std::string table = name + std::string(16, '\0');
  table[length] = static_cast<char>(values.size());
  return jpeg_segment('\xC4', table + values);
}

// One grey block. Its first two coefficients are given, and the others are 0.
std::string jpeg_head(Short first, Short second) {
  std::string steps = "\x10";
  for (int i = 0; i < 64; ++i) steps += bytes_of(__builtin_bswap16(i == 0 ? first : second));
  return "\xFF\xD8" + jpeg_segment('\xDB', steps) +
         jpeg_segment('\xC1', std::string("\x08\0\x08\0\x08\1\1\x11\0", 9)) +
         huffman_table(0x00, 1, "\1") + huffman_table(0x10, 2, std::string("\1\0", 2));
}
const std::string jpeg_scan =
    jpeg_segment('\xDA', std::string("\1\1\0\0\x3F\0", 6)) + std::string("\x4B\0\0\0", 4);
const std::string jpeg_end = "\xFF\xD9";

Image jpeg_block(Short first, Short second) {
  return decode_image(jpeg_head(first, second) + jpeg_scan + jpeg_end, "x").image;
}

Image suite_image(const char* suite, const std::string& name) {
  return load_image(shared_folder() / "data" / suite / name);
}

}  // namespace

TEST_CASE("an image is read whole, or refused if any of it is missing") {
  for (const std::string& bytes :
       {encode_png(red_and_blue(), PngChannels::rgb), bmp, os2_bmp, run_length_bmp,
        bmp_with_palette, tga, run_length_tga, tga_with_unused_alpha, mirrored_tga, gif_of_width(2),
        apple_png, lossless_webp(red_and_blue())}) {
    const DecodedImage decoded = decode_image(bytes, "x");
    CHECK(decoded.image == red_and_blue());
    CHECK(decoded.format == TextureFormat::rgb);
    CHECK(decode_deep_rgba(bytes, "x") ==
          std::vector<Short>{65535, 0, 0, 65535, 0, 0, 65535, 65535});
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      CHECK_THROWS_AS(decode_image(bytes.substr(0, size), "x"), InputError);
    }
  }
}

TEST_CASE("a long TGA or BMP that lacks only its last byte is refused") {
  const std::string pixels(3 * 400, '\7');
  for (const std::string& bytes : {tga.substr(0, 18).replace(12, 2, bytes_of(Short{400})) + pixels,
                                   bmp.substr(0, 54).replace(18, 4, bytes_of(400)) + pixels}) {
    CHECK(decode_image(bytes, "x").image == Image({400, 1}, Rgba8(7, 7, 7, 255)));
    CHECK_THROWS_WITH(decode_image(bytes.substr(0, bytes.size() - 1), "x"),
                      ContainsSubstring("cut short"));
  }
}

TEST_CASE("a TGA whose palette does not start at 0 is refused, not misread") {
  const std::string bytes = std::string("\0\1\1\1\0\2\0\x18", 8) +
                            bytes_of(0, Short{2}, Short{1}, Short{8}) +
                            std::string("\0\0\xFF\xFF\0\0\1\2", 8) + std::string(26, '\0');
  CHECK_THROWS_WITH(decode_image(bytes, "x"), ContainsSubstring("palette"));
}

TEST_CASE("a GIF is transparent in the colour that it names, and beside its first frame") {
  const DecodedImage keyed =
      decode_image(gif_of_width(2, std::string("!\xF9\4\1\0\0\1\0", 8)), "x");
  CHECK(keyed.format == TextureFormat::rgba);
  CHECK(keyed.image.at(0, 0) == Rgba8(255, 0, 0, 255));
  CHECK(keyed.image.at(1, 0).a == 0);
  CHECK(keyed.may_have_more_pictures);
  CHECK(decode_image(gif_of_width(3), "x").image.at(2, 0).a == 0);
}

TEST_CASE("a JPEG that is cut short is refused") {
  const std::string jpeg = read_file(ASSIMP_TEST_MODELS "/OBJ/SpiderTex.jpg");
  CHECK(decode_image(jpeg, "x").format == TextureFormat::rgb);
  for (const std::size_t size : {std::size_t{30}, jpeg.size() / 2, jpeg.size() - 2}) {
    CHECK_THROWS_WITH(decode_image(jpeg.substr(0, size), "x"), ContainsSubstring("cut short"));
  }
}

TEST_CASE("a JPEG's largest coefficients come out right") {
  for (const Short size : {40, 2000}) {
    const Short second = size / 20 * 17;  // which all but cancels the first in the seventh column
    const Image image = jpeg_block(size, second);
    for (int x = 0; x < 8; ++x) {
      const double exact =
          128 + (size + second * std::sqrt(2) * cos_degrees((2 * x + 1) * 11.25)) / 8;
      CHECK(std::abs(image.at(x, 3).r - std::clamp(exact, 0.0, 255.0)) < 1);
    }
  }
}

TEST_CASE("a JPEG with too many codes in a table is refused, wherever the table is") {
  const std::string head = jpeg_head(40, 40);
  const std::string too_many = '\x13' + std::string(14, '\0') + "\xFF\xFF";
  for (const std::string& table : {jpeg_segment('\xC4', too_many + std::string(510, '\0')),
                                   jpeg_segment('\xC4', "\x13") + std::string(16, '\xF0')}) {
    for (const std::size_t at : {std::size_t{2}, head.size(), head.size() + jpeg_scan.size()}) {
      std::string jpeg = head + jpeg_scan;
      CHECK_THROWS_WITH(decode_image(jpeg.insert(at, table) + jpeg_end, "x"),
                        ContainsSubstring("damaged"));
    }
  }
}

TEST_CASE("a JPEG cannot ask for its picture to be passed over without end") {
  std::string jpeg = jpeg_head(40, 40);
  for (int i = 0; i < 100; ++i) jpeg += jpeg_scan;
  CHECK(decode_image(jpeg + jpeg_end, "x").image.width == 8);
  for (int i = 0; i < 1000; ++i) jpeg += jpeg_scan;
  CHECK_THROWS_WITH(decode_image(jpeg + jpeg_end, "x"), ContainsSubstring("damaged"));
}

TEST_CASE("damage, a huge size and a foreign format each get their own message") {
  std::string png = solid_png(Rgba8(7));
  png[45] ^= 1;
  CHECK_THROWS_WITH(decode_image(png, "a.png"),
                    ContainsSubstring("a.png: the PNG file is cut short or damaged"));
  CHECK_THROWS_WITH(decode_image(std::string(bmp).replace(18, 4, bytes_of(70000)), "x"),
                    ContainsSubstring("70000x1"));
  CHECK_THROWS_WITH(decode_image("8BPS and so on, and so on", "x"),
                    ContainsSubstring("save it as a PNG"));
  std::string arithmetic = jpeg_head(40, 40) + jpeg_scan + jpeg_end;
  arithmetic[arithmetic.find("\xFF\xC1") + 1] = '\xC9';
  CHECK_THROWS_WITH(decode_image(arithmetic, "x"), ContainsSubstring("save it as a PNG"));
}

TEST_CASE("all of PngSuite loads, and interlacing, chunking and compression change nothing",
          "[.shared]") {
  int pairs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(shared_folder() / "data/pngsuite")) {
    if (entry.path().extension() != ".png") continue;
    std::string name = entry.path().filename();
    CAPTURE(name);
    const Image image = suite_image("pngsuite", name);
    if (name[3] == 'i') {
      name[3] = 'n';
    } else if (name.starts_with("oi")) {
      name.replace(0, 3, "bas");
    } else if (name.starts_with("z0")) {
      name[2] = '0';
    } else {
      continue;
    }
    if (!std::filesystem::exists(entry.path().parent_path() / name)) continue;
    CHECK(image == suite_image("pngsuite", name));
    ++pairs;
  }
  CHECK(pairs >= 40);
}

TEST_CASE("all of BMP Suite loads", "[.shared]") {
  for (const auto& entry : std::filesystem::directory_iterator(shared_folder() / "data/bmpsuite")) {
    CHECK(load_image(entry.path()).width >= 124);
  }
  for (const auto& [name, twin] : {std::pair{"pal8-0", "pal8"},
                                   {"pal8os2", "pal8"},
                                   {"pal8rle", "pal8"},
                                   {"pal4rle", "pal4"},
                                   {"rgb16-565pal", "rgb16-565"},
                                   {"rgb24pal", "rgb24"},
                                   {"pal8topdown", "pal8"},
                                   {"pal8v4", "pal8"},
                                   {"pal8v5", "pal8"},
                                   {"pal1wb", "pal1"},
                                   {"rgb16bfdef", "rgb16"},
                                   {"rgb32", "rgb24"},
                                   {"rgb32bf", "rgb24"},
                                   {"rgb32bfdef", "rgb24"}}) {
    CHECK(suite_image("bmpsuite", name + std::string(".bmp")) ==
          suite_image("bmpsuite", twin + std::string(".bmp")));
  }
}

TEST_CASE("a 16-bit ramp keeps its even slope", "[.shared]") {
  const DecodedImage ramp = decode_image(read_file(shared_folder() / "inputs/ramp16.png"), "ramp");
  REQUIRE(ramp.deep_red.size() == ramp.image.pixels.size());
  const int step = ramp.deep_red[1] - ramp.deep_red[0];
  CHECK(step != 0);
  for (int x = 1; x < ramp.image.width; ++x) CHECK(ramp.deep_red[x] - ramp.deep_red[x - 1] == step);
}

}  // namespace rc::test
