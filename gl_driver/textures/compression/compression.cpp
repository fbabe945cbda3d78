#include "gl_driver/textures/compression/compression.h"

#include <algorithm>
#include <string>
#include <vector>

#include "gl_driver/textures/compression/bc_encoding.h"
#include "gl_driver/textures/compression/etc2.h"
#include "images/decoders/block_compression.h"

namespace rc::gl {
namespace {

std::size_t block_bytes(const InternalFormat& format) {
  using enum Compression;
  const Compression kind = format.compression;
  return kind == bc2 || kind == bc3 || kind == etc2_eac || format.base == GL_RG ? 16 : 8;
}

bool is_signed(const InternalFormat& format) {
  return format.component_type() == GL_SIGNED_NORMALIZED;
}

BlockFormat block_format_of(const InternalFormat& format) {
  using enum BlockFormat;
  if (format.base == GL_RED) return is_signed(format) ? bc4_signed : bc4;
  if (format.base == GL_RG) return is_signed(format) ? bc5_signed : bc5;
  return format.compression == Compression::bc1   ? bc1
         : format.compression == Compression::bc2 ? bc2
                                                  : bc3;
}

// A block's bytes have 128 added to a signed value.
dvec4 from_signed_bytes(Rgba8 bytes) { return (dvec4(bytes) - 128.0) / 127.0; }
Rgba8 to_signed_bytes(const dvec4& color) { return color * 127.0 + 128.5; }

// decode(block) gives the values of its 16 texels.
template <class Value, class Decode>
void write_decoded(ImageStore& store, const Rect& area, std::string_view blocks,
                   const Decode& decode) {
  const std::size_t bytes = block_bytes(store.format);
  std::vector<std::array<Value, 16>> decoded((area.size.x + 3) / 4);
  store.write_rows<Value>(area, [&](int y, std::span<Value> row) {
    for (std::size_t i = 0; y % 4 == 0 && i < decoded.size(); ++i, blocks.remove_prefix(bytes)) {
      decoded[i] = decode(blocks.substr(0, bytes));
    }
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = decoded[x / 4][y % 4 * 4 + x % 4];
  });
}

void decode(ImageStore& store, const Rect& area, std::string_view blocks) {
  const InternalFormat& format = store.format;
  if (format.compression == Compression::eac) {
    return write_decoded<dvec4>(store, area, blocks, [&](std::string_view block) {
      return decode_eac(block, is_signed(format));
    });
  }
  if (!can_compress(format)) {
    return write_decoded<Rgba8>(store, area, blocks, [&](std::string_view block) {
      return decode_etc2(block, format.compression == Compression::etc2_punch_through);
    });
  }
  Image image;
  image.resize(area.size);
  decode_blocks(block_format_of(format), blocks, image);
  if (!is_signed(format)) return store.write(area, image.pixels);
  store.write_rows<dvec4>(area, [&](int y, std::span<dvec4> row) {
    std::transform(&image.at(0, y), &image.at(0, y) + row.size(), row.begin(), from_signed_bytes);
  });
}

}  // namespace

std::size_t compressed_bytes(const InternalFormat& format, glm::ivec3 size) {
  const auto blocks = [](std::size_t side) { return (side + 3) / 4; };
  return block_bytes(format) * blocks(size.x) * blocks(size.y) * size.z;
}

bool can_compress(const InternalFormat& format) { return format.compression < Compression::etc2; }

void write_blocks(ImageStore& store, const Rect& area, std::string_view blocks) {
  const auto bytes_of = [&](int width, int height) {
    return compressed_bytes(store.format, {width, height, 1});
  };
  store.blocks.resize(bytes_of(store.size.x, store.size.y));
  for (int y = 0; y < area.size.y; y += 4) {
    blocks.copy(
        &store.blocks[bytes_of(store.size.x, area.origin.y + y) + bytes_of(area.origin.x, 1)],
        bytes_of(area.size.x, 1), bytes_of(area.size.x, y));
  }
  decode(store, area, blocks);
}

void compress(ImageStore& store, const Rect& area) {
  Image image;
  image.resize(area.size);
  if (is_signed(store.format)) {
    store.read_rows<dvec4>(area, [&](int y, std::span<dvec4> row) {
      std::ranges::transform(row, &image.at(0, y), to_signed_bytes);
    });
  } else {
    image.pixels = store.read<Rgba8>(area);
  }
  write_blocks(store, area, encode_blocks(block_format_of(store.format), image));
}

}  // namespace rc::gl
