#include "gl_driver/pixels/layout.h"

#include <cstring>
#include <vector>

namespace rc::gl {

PixelLayout::PixelLayout(const PixelEncoding& pixel_encoding, const PixelStore& store,
                         ivec3 image_size, int dimensions)
    : encoding(pixel_encoding),
      size(image_size),
      swap_bytes(store.swap_bytes && encoding.type.bytes > 1),
      lsb_first(store.lsb_first) {
  require(size.x >= 0 && size.y >= 0 && size.z >= 0, GL_INVALID_VALUE);
  const bool is_3d = dimensions == 3;
  const std::int64_t row_groups = store.row_length > 0 ? store.row_length : size.x;
  const std::int64_t image_rows = is_3d && store.image_height > 0 ? store.image_height : size.y;
  const ivec3 skipped(store.skip_pixels, store.skip_rows, is_3d ? store.skip_images : 0);
  const std::int64_t alignment_bits = 8 * store.alignment;
  row_bytes =
      (row_groups * encoding.group_bits() + alignment_bits - 1) / alignment_bits * store.alignment;

  // No address space holds more, and the products below would overflow.
  const double rows = (1.0 + skipped.z + size.z) * (1.0 + image_rows) + skipped.y + size.y;
  require(rows * static_cast<double>(row_bytes) < 0x1p56, GL_OUT_OF_MEMORY);
  image_bytes = row_bytes * image_rows;
  first_bit = bit_of(skipped);
}

std::size_t PixelLayout::extent() const {
  return empty() ? 0 : (bit_of({size.x, size.y - 1, size.z - 1}) + 7) / 8;
}

SourceImage SourceImage::kept() const {
  if (!*this) return {layout};
  PixelLayout tight = layout;
  tight.first_bit %= 8;
  tight.row_bytes = (tight.bit_of({layout.size.x, 0, 0}) + 7) / 8;
  tight.image_bytes = tight.row_bytes * layout.size.y;
  auto copy = std::make_shared<std::vector<std::uint8_t>>(tight.extent());
  for (int z = 0; z < layout.size.z; ++z) {
    for (int y = 0; y < layout.size.y; ++y) {
      std::memcpy(copy->data() + tight.bit_of({0, y, z}) / 8, bytes + layout.bit_of({0, y, z}) / 8,
                  tight.row_bytes);
    }
  }
  return {tight, copy->data(), copy};
}

}  // namespace rc::gl
