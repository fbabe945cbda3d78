// stb_image fills in what a truncated file lacks and checks no checksum, so each format is first
// inspected here.
#include "images/image_decoder.h"

#include <fmt/format.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <string>

#include "base/errors.h"
#include "base/files.h"
#include "base/limits.h"
#include "images/bmp.h"
#include "images/png.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD  // one JPEG decoder, and so the same texels, on every CPU
#define STBI_FAILURE_USERMSG
// Zeroed, so that what a damaged file leaves unwritten is the same in every run.
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC(pointer, size) std::realloc(pointer, size)
#define STBI_FREE(pointer) std::free(pointer)
#include <stb_image.h>

namespace rc {
namespace {

[[noreturn]] void refuse_damaged(std::string_view format) {
  throw InputError(
      fmt::format("the {} file is cut short or damaged; copy or export it again", format));
}

[[noreturn]] void refuse_kind(std::string_view reason) {
  throw InputError(fmt::format("cannot read this image ({}); save it as a PNG", reason));
}

// Bytes past the end read as zero.
std::int64_t little_endian_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::int64_t value = 0;
  for (std::size_t i = 0; i < size && offset + i < bytes.size(); ++i) {
    value |= std::int64_t{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i);
  }
  return value;
}

std::int64_t big_endian_at(std::string_view bytes, std::size_t offset) {
  return __builtin_bswap32(static_cast<std::uint32_t>(little_endian_at(bytes, offset, 4)));
}

const stbi_uc* stb_data(std::string_view bytes) {
  return reinterpret_cast<const stbi_uc*>(bytes.data());
}

void check_image_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::texture_side) {
    throw InputError(fmt::format("the image is {}x{}; resize it, so that each side is from 1 to {}",
                                 width, height, limits::texture_side));
  }
}

void inspect_png(std::string_view bytes) {
  if (bytes.size() < 33) refuse_damaged("PNG");
  if (bytes.substr(12, 4) == "CgBI") refuse_kind("Apple's own variant of PNG");
  const std::int64_t width = big_endian_at(bytes, 16);
  const std::int64_t height = big_endian_at(bytes, 20);
  check_image_size(width, height);
  constexpr std::int64_t best_deflate_ratio = 1032;
  const std::int64_t least_bytes = width * height * little_endian_at(bytes, 24, 1) / 8;
  if (least_bytes > std::ssize(bytes) * best_deflate_ratio || !read_png_text(bytes)) {
    refuse_damaged("PNG");
  }
}

// Newer versions of stb_image make up the rest of a picture that is cut short. The segments before
// the first scan are stepped over, since a thumbnail in one has an end marker of its own.
bool has_jpeg_end_marker(std::string_view bytes) {
  const auto byte = [&](std::size_t at) { return little_endian_at(bytes, at, 1); };
  std::size_t at = 2;
  while (at + 4 <= bytes.size() && byte(at) == 0xFF && byte(at + 1) != 0xDA) {
    at += byte(at + 1) == 0xFF ? 1 : 2 + (byte(at + 2) << 8 | byte(at + 3));
  }
  return bytes.find("\xFF\xD9", at) != std::string_view::npos;
}

void inspect_jpeg(std::string_view bytes) {
  if (!has_jpeg_end_marker(bytes)) refuse_damaged("JPEG");
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(stb_data(bytes), std::ssize(bytes), &width, &height, nullptr) == 0) {
    refuse_kind("a JPEG that is neither baseline nor progressive with 8 bits");
  }
  check_image_size(width, height);
  const std::int64_t least_bits = std::int64_t{width / 8} * (height / 8);  // one for each block
  if (least_bits > 8 * std::ssize(bytes)) refuse_damaged("JPEG");
}

// `plain` gets the file in a form that stb_image reads, if it needs one.
void inspect_bmp(std::string_view bytes, std::optional<std::string>& plain) {
  if (bytes.size() < 30) refuse_damaged("BMP");
  const bool os2 = little_endian_at(bytes, 14, 4) == 12;
  const std::size_t side_size = os2 ? 2 : 4;
  const std::int64_t width = little_endian_at(bytes, 18, side_size);
  const std::int64_t height = std::abs(  // negative where rows run from the top
      std::int64_t{static_cast<std::int32_t>(little_endian_at(bytes, 18 + side_size, side_size))});
  check_image_size(width, height);
  plain = plain_bmp(bytes);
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

// Returns the name of the format.
std::string_view inspect(std::string_view bytes, std::optional<std::string>& plain) {
  if (bytes.starts_with("\x89PNG")) {
    inspect_png(bytes);
    return "PNG";
  }
  if (bytes.starts_with("\xFF\xD8")) {
    inspect_jpeg(bytes);
    return "JPEG";
  }
  if (bytes.starts_with("BM")) {
    inspect_bmp(bytes, plain);
    return "BMP";
  }
  if (looks_like_tga(bytes)) {
    inspect_tga(bytes);
    return "TGA";
  }
  if (bytes.empty()) throw InputError("the file is empty; copy or export the image again");
  if (bytes.starts_with("version https://git-lfs")) {
    throw InputError("this is a Git LFS pointer, not the image; run `git lfs pull`");
  }
  refuse_kind("not PNG, JPEG, WebP, BMP or TGA");
}

template <class Channel>
struct StbImage {
  std::unique_ptr<Channel[], decltype(&std::free)> rgba{nullptr, &std::free};
  ivec2 size{0};
  int file_channels = 0;

  std::size_t value_count() const { return std::size_t{4} * size.x * size.y; }
  TextureFormat format() const {
    return std::array{TextureFormat::luminance, TextureFormat::luminance_alpha, TextureFormat::rgb,
                      TextureFormat::rgba}[file_channels - 1];
  }
};

// `load` is stb_image's function for 8 or for 16 bits.
template <class Channel, class Load>
StbImage<Channel> decode_with(Load load, std::string_view bytes, std::string_view name) try {
  std::optional<std::string> plain;
  const std::string_view format = inspect(bytes, plain);
  if (plain) bytes = *plain;
  StbImage<Channel> image;
  image.rgba.reset(load(stb_data(bytes), std::ssize(bytes), &image.size.x, &image.size.y,
                        &image.file_channels, 4));
  const bool declares_no_alpha = format == "TGA" && (little_endian_at(bytes, 17, 1) & 15) == 0;
  if (image.rgba && declares_no_alpha && image.file_channels % 2 == 0) {
    --image.file_channels;
    for (std::size_t i = 3; i < image.value_count(); i += 4) image.rgba[i] = Channel(-1);
  }
  if (image.rgba) return image;
  const std::string_view reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "";
  if (reason == "Out of memory") throw InputError("too little memory for this image; shrink it");
  if (reason.find("not supported") != std::string_view::npos) refuse_kind(reason);
  refuse_damaged(format);
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", name, error.what()));
}

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

DecodedImage decode_webp(std::string_view bytes, std::string_view name) try {
  WebPBitstreamFeatures file{};
  if (WebPGetFeatures(stb_data(bytes), bytes.size(), &file) != VP8_STATUS_OK)
    refuse_damaged("WebP");
  if (file.has_animation != 0) refuse_kind("an animated WebP");
  check_image_size(file.width, file.height);
  DecodedImage decoded{{}, file.has_alpha != 0 ? TextureFormat::rgba : TextureFormat::rgb};
  decoded.image.resize({file.width, file.height});
  if (WebPDecodeRGBAInto(stb_data(bytes), bytes.size(), &decoded.image.pixels[0][0],
                         4 * decoded.image.pixels.size(), 4 * file.width) == nullptr) {
    refuse_damaged("WebP");
  }
  return decoded;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", name, error.what()));
}

}  // namespace

DecodedImage decode_image(std::string_view bytes, std::string_view name) {
  if (is_webp(bytes)) return decode_webp(bytes, name);
  if (stbi_is_16_bit_from_memory(stb_data(bytes), std::ssize(bytes)) == 0) {
    const auto source = decode_with<stbi_uc>(stbi_load_from_memory, bytes, name);
    DecodedImage decoded{{}, source.format()};
    decoded.image.resize(source.size);
    std::memcpy(&decoded.image.pixels[0][0], source.rgba.get(), source.value_count());
    return decoded;
  }
  const auto source = decode_with<stbi_us>(stbi_load_16_from_memory, bytes, name);
  DecodedImage decoded{Image(source.size), source.format()};
  decoded.deep_red.resize(decoded.image.pixels.size());
  for (std::size_t i = 0; i < decoded.deep_red.size(); ++i) {
    decoded.deep_red[i] = source.rgba[4 * i];
    for (int c = 0; c < 4; ++c) decoded.image.pixels[i][c] = (source.rgba[4 * i + c] + 128) / 257;
  }
  return decoded;
}

std::vector<std::uint16_t> decode_deep_rgba(std::string_view bytes, std::string_view name) {
  if (is_webp(bytes)) {
    std::vector<std::uint16_t> deep;
    for (const Rgba8 pixel : decode_webp(bytes, name).image.pixels) {
      for (int c = 0; c < 4; ++c) deep.push_back(pixel[c] * 257);
    }
    return deep;
  }
  const auto source = decode_with<stbi_us>(stbi_load_16_from_memory, bytes, name);
  return {source.rgba.get(), source.rgba.get() + source.value_count()};
}

Image load_image(const std::filesystem::path& path) {
  return decode_image(read_file(path), path.string()).image;
}

}  // namespace rc
