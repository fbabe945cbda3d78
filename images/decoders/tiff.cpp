#include "images/decoders/tiff.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

#include "images/decoders/libtiff.h"

namespace rc {
namespace {

// The picture is stored in strips or in tiles. Both are called tiles here.
struct TiffLayout {
  explicit TiffLayout(const OpenTiff& tiff);

  ivec2 size{0};
  ivec2 tile_size{0};
  bool is_tiled;
  bool has_planes;  // each channel has tiles of its own
  int photometric;
  int bits;
  int sample_format;
  int color_channels;
  int alpha_channel = 0;  // none, if it is 0
  bool is_premultiplied = false;
  int stride;  // samples from one pixel of a tile to the next
  std::size_t row_bytes = 0;
};

TiffLayout::TiffLayout(const OpenTiff& tiff)
    : is_tiled(libtiff().TIFFIsTiled(tiff.handle()) != 0),
      has_planes(tiff.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
      bits(tiff.field(TIFFTAG_BITSPERSAMPLE)),
      sample_format(tiff.field(TIFFTAG_SAMPLEFORMAT)) {
  const auto length = [&](int tag) -> std::int64_t { return tiff.field<std::uint32_t>(tag); };
  check_image_size(length(TIFFTAG_IMAGEWIDTH), length(TIFFTAG_IMAGELENGTH));
  size = ivec2(length(TIFFTAG_IMAGEWIDTH), length(TIFFTAG_IMAGELENGTH));

  const int channels = tiff.field(TIFFTAG_SAMPLESPERPIXEL);
  photometric = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC,
                                          channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  color_channels = photometric == PHOTOMETRIC_RGB ? 3 : 1;
  std::uint16_t extras = 0;
  const std::uint16_t* meanings = nullptr;
  libtiff().TIFFGetFieldDefaulted(tiff.handle(), TIFFTAG_EXTRASAMPLES, &extras, &meanings);
  tiff.require(channels - extras >= color_channels && bits > 0);
  for (int i = 0; i < extras && alpha_channel == 0; ++i) {
    if (meanings[i] != EXTRASAMPLE_UNSPECIFIED) alpha_channel = channels - extras + i;
    is_premultiplied = meanings[i] == EXTRASAMPLE_ASSOCALPHA;
  }

  const std::int64_t width = is_tiled ? length(TIFFTAG_TILEWIDTH) : size.x;
  const std::int64_t height = is_tiled
                                  ? length(TIFFTAG_TILELENGTH)
                                  : std::min<std::int64_t>(size.y, length(TIFFTAG_ROWSPERSTRIP));
  // A small picture may have tiles that are larger than itself, but not by this much.
  const double most_bytes = 0x1p26 + 16.0 * size.x * size.y;
  tiff.require(width > 0 && height > 0 && bits / 8.0 * channels * width * height <= most_bytes);
  tile_size = ivec2(width, height);
  stride = has_planes ? 1 : channels;
  row_bytes = (width * stride * bits + 7) / 8;
}

// libtiff puts whole words in the machine's order. Other sizes are packed, high bits first.
std::uint16_t tiff_sample(const std::uint8_t* row, std::size_t index, int bits) {
  if (bits == 8) return row[index];
  std::uint16_t value = 0;
  if (bits == 16) {
    std::memcpy(&value, row + 2 * index, 2);
  } else if (bits == 32) {
    float real = 0;
    std::memcpy(&real, row + 4 * index, 4);
    if (!(real > -0.01F && real < 1.01F)) refuse_kind("a TIFF with values outside 0 to 1");
    value = std::lrint(std::clamp(real, 0.F, 1.F) * 65535);
  } else {
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
      value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    }
  }
  return value;
}

// The colour for each value of a pixel's one sample. Empty for RGB.
std::vector<Rgba16> tiff_palette(const OpenTiff& tiff, const TiffLayout& layout, int most) {
  if (layout.photometric == PHOTOMETRIC_RGB) return {};
  std::vector<Rgba16> palette(most + 1);
  if (layout.photometric != PHOTOMETRIC_PALETTE) {
    const bool is_negative = layout.photometric == PHOTOMETRIC_MINISWHITE;
    for (int i = 0; i <= most; ++i)
      palette[i] = Rgba16(to_16_bits(is_negative ? most - i : i, most));
    return palette;
  }
  std::array<const std::uint16_t*, 3> maps{};
  tiff.require(layout.bits <= 16 &&
               libtiff().TIFFGetFieldDefaulted(tiff.handle(), TIFFTAG_COLORMAP, &maps[0], &maps[1],
                                               &maps[2]) != 0);
  // Writers differ in what they put in the low byte. Some old ones use no other.
  const auto is_wide = [&](auto* map) { return *std::max_element(map, map + most + 1) > 255; };
  const int shift = std::ranges::any_of(maps, is_wide) ? 8 : 0;
  for (int i = 0; i <= most; ++i) {
    for (int c = 0; c < 3; ++c) palette[i][c] = (maps[c][i] >> shift) * 257;
  }
  return palette;
}

// The bytes of one tile, in each channel that we use.
class TiffTile {
 public:
  TiffTile(const OpenTiff& tiff, const TiffLayout& layout)
      : tiff_(tiff),
        layout_(layout),
        plane_bytes_(layout.row_bytes * layout.tile_size.y),
        // Its pages are not touched until the file turns out to have something for them.
        bytes_(static_cast<std::uint8_t*>(std::calloc(layout.has_planes ? 4 : 1, plane_bytes_)),
               &std::free) {
    if (!bytes_) throw std::bad_alloc();
  }

  void read(ivec2 corner) {
    const int planes = layout_.has_planes ? layout_.color_channels : 1;
    for (int plane = 0; plane < planes; ++plane) read_plane(corner, plane, plane);
    if (layout_.has_planes && layout_.alpha_channel != 0)
      read_plane(corner, layout_.alpha_channel, 3);
  }

  // Channel 3 is alpha.
  std::uint16_t sample(int x, int y, int channel) const {
    const std::uint8_t* row = bytes_.get() + y * layout_.row_bytes;
    if (layout_.has_planes) return tiff_sample(row + channel * plane_bytes_, x, layout_.bits);
    const int offset = channel == 3 ? layout_.alpha_channel : channel;
    return tiff_sample(row, x * layout_.stride + offset, layout_.bits);
  }

 private:
  void read_plane(ivec2 corner, int plane, int channel) {
    const Libtiff& lib = libtiff();
    TIFF* file = tiff_.handle();
    const auto read_encoded = layout_.is_tiled ? lib.TIFFReadEncodedTile : lib.TIFFReadEncodedStrip;
    const std::uint32_t index = layout_.is_tiled
                                    ? lib.TIFFComputeTile(file, corner.x, corner.y, 0, plane)
                                    : lib.TIFFComputeStrip(file, corner.y, plane);
    tiff_.require(read_encoded(file, index, bytes_.get() + channel * plane_bytes_, plane_bytes_) >
                  0);
  }

  const OpenTiff& tiff_;
  const TiffLayout& layout_;
  std::size_t plane_bytes_;
  std::unique_ptr<std::uint8_t, decltype(&std::free)> bytes_;
};

// Grey, palette and RGB. libtiff's own conversion would multiply by alpha, and keep only 8 bits.
ImageFile read_tiff_samples(const OpenTiff& tiff, const TiffLayout& layout) {
  const bool is_float = layout.sample_format == SAMPLEFORMAT_IEEEFP;
  if (layout.sample_format == SAMPLEFORMAT_INT) refuse_kind("a TIFF of signed integers");
  if (is_float ? layout.bits != 32 : layout.bits > 16) {
    refuse_kind(fmt::format("a TIFF of {}-bit {}", layout.bits, is_float ? "floats" : "integers"));
  }
  const int most = (1 << std::min(layout.bits, 16)) - 1;
  const std::vector<Rgba16> palette = tiff_palette(tiff, layout, most);
  const bool has_alpha = layout.alpha_channel != 0;
  const bool has_color = layout.photometric > PHOTOMETRIC_MINISBLACK;
  ImageFile file(layout.size.x, layout.size.y, format_with(has_color, has_alpha), layout.bits > 8);
  TiffTile tile(tiff, layout);
  const auto color_at = [&](int x, int y) {
    const auto level = [&](int channel) { return to_16_bits(tile.sample(x, y, channel), most); };
    Rgba16 color =
        palette.empty() ? Rgba16(level(0), level(1), level(2), 0) : palette[tile.sample(x, y, 0)];
    color.a = has_alpha ? level(3) : 65535;
    return color;
  };
  for (int top = 0; top < layout.size.y; top += layout.tile_size.y) {
    for (int left = 0; left < layout.size.x; left += layout.tile_size.x) {
      tile.read({left, top});
      const ivec2 used = glm::min(layout.tile_size, layout.size - ivec2(left, top));
      for (int y = 0; y < used.y; ++y) {
        const int first = (top + y) * layout.size.x + left;
        for (int x = 0; x < used.x; ++x) file.set(first + x, color_at(x, y));
      }
    }
  }
  if (layout.is_premultiplied) file.divide_by_alpha();
  return file;
}

// YCbCr and CMYK, which libtiff turns into RGB. Its Lab is too far from what other programs show.
ImageFile read_tiff_colors(const OpenTiff& tiff, const TiffLayout& layout) {
  TIFFRGBAImage conversion{};
  std::array<char, 1024> reason{};
  const bool is_known =
      layout.photometric == PHOTOMETRIC_YCBCR || layout.photometric == PHOTOMETRIC_SEPARATED;
  if (!is_known || layout.alpha_channel != 0 ||
      libtiff().TIFFRGBAImageBegin(&conversion, tiff.handle(), 1, reason.data()) == 0) {
    refuse_kind("a TIFF in Lab or the like, or in CMYK with alpha or 16 bits");
  }
  const std::unique_ptr<TIFFRGBAImage, decltype(&TIFFRGBAImageEnd)> ending(
      &conversion, libtiff().TIFFRGBAImageEnd);
  conversion.req_orientation = conversion.orientation;  // it can mirror, but not turn
  const ivec2 size = layout.size;
  LargeVector<std::uint32_t> words(static_cast<std::size_t>(size.x) * size.y);
  tiff.require(libtiff().TIFFRGBAImageGet(&conversion, words.data(), size.x, size.y) != 0);
  ImageFile file(size.x, size.y, TextureFormat::rgb);
  std::ranges::transform(words, file.image.pixels.begin(), [](std::uint32_t word) {
    return Rgba8(TIFFGetR(word), TIFFGetG(word), TIFFGetB(word), 255);
  });
  return file;
}

}  // namespace

bool is_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::array signatures{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};  // + is BigTIFF
  return std::ranges::count(signatures, bytes.substr(0, 4)) > 0;
}

ImageFile read_tiff(std::string_view bytes) {
  const OpenTiff tiff(bytes);
  const int compression = tiff.field(TIFFTAG_COMPRESSION);
  if (libtiff().TIFFIsCODECConfigured(compression) == 0) {
    refuse_kind(fmt::format("a TIFF with compression {}, which libtiff lacks", compression));
  }
  const TiffLayout layout(tiff);
  const auto read =
      layout.photometric <= PHOTOMETRIC_PALETTE ? read_tiff_samples : read_tiff_colors;
  ImageFile file = read(tiff, layout);
  file.turn_upright(tiff.field(TIFFTAG_ORIENTATION));
  file.may_have_more_pictures = libtiff().TIFFLastDirectory(tiff.handle()) == 0;
  return file;
}

}  // namespace rc
