#include "gl_driver/osmesa/memory_surface.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "gl_driver/api/enums.h"
#include "gl_driver/osmesa/osmesa.h"

namespace rc::gl {
namespace {

static_assert(std::endian::native == std::endian::little);

PixelEncoding encoding_of(const MemoryImage& image) {
  switch (image.format) {
    case OSMESA_BGRA: return {GL_BGRA, image.type};
    case OSMESA_ARGB: return {GL_BGRA, GL_UNSIGNED_INT_8_8_8_8};
    case OSMESA_BGR: return {GL_BGR, image.type};
    case OSMESA_RGB_565: return {GL_RGB, image.type};
    default: return {image.format, image.type};
  }
}

}  // namespace

bool MemoryImage::is_format(GLenum format) {
  return is_one_of(format,
                   {OSMESA_RGBA, OSMESA_BGRA, OSMESA_ARGB, OSMESA_RGB, OSMESA_BGR, OSMESA_RGB_565});
}

bool MemoryImage::takes_type(GLenum new_type) const {
  if (format == OSMESA_RGB_565) return new_type == GL_UNSIGNED_SHORT_5_6_5;
  if (format == OSMESA_ARGB) return new_type == GL_UNSIGNED_BYTE;
  return is_one_of(new_type, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT});
}

void MemorySurface::show_front() {
  PixelStore store;
  store.alignment = 1;
  store.row_length = image.row_length;
  const PixelLayout layout(encoding_of(image), store, {size(), 1});
  read_front({layout, static_cast<std::uint8_t*>(image.address)}, !image.is_y_up);
  if (!depths_.empty()) show_depths();
}

void* MemorySurface::show_depths() {
  const std::size_t bytes = bytes_per_depth();
  const double most = (1 << format.depth_bits) - 1;
  depths_.resize(bytes * size().x * size().y);
  depth->read_rows<double>(depth->area(), [&](int y, std::span<double> row) {
    std::byte* next = &depths_[bytes * row.size() * y];
    for (const double value : row) {
      const auto word = static_cast<std::uint32_t>(std::llround(value * most));
      std::memcpy(next, &word, bytes);
      next += bytes;
    }
  });
  return depths_.data();
}

}  // namespace rc::gl
