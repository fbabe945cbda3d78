// glPixelMap and glGetPixelMap (sections 3.6.3 and 6.1.3).
#include <bit>
#include <cstring>
#include <limits>
#include <vector>

#include "gl_driver/api/entry.h"
#include "gl_driver/pixels/transfer.h"
#include "gl_driver/vertices/number_types.h"

namespace rc::gl {
namespace {

bool holds_indices(GLenum map) { return map == GL_PIXEL_MAP_I_TO_I || map == GL_PIXEL_MAP_S_TO_S; }

// `entries` is empty if there were too few or too many.
void set_pixel_map(Context& c, GLenum map, const std::vector<float>& entries) {
  require(PixelMaps::is_name(map), GL_INVALID_ENUM);
  require(map <= GL_PIXEL_MAP_I_TO_A ? std::has_single_bit(entries.size()) : !entries.empty(),
          GL_INVALID_VALUE);
  c.pixels.maps[map] = entries;
}

template <class Number>
void pixel_map(Context& c, GLenum map, GLsizei size, const Number* values) {
  std::vector<float> entries;
  if (PixelMaps::is_name(map) && size > 0 && size <= max_pixel_map_size) {
    const std::byte* bytes = unpack_source(c, values, size * sizeof(Number));
    for (int i = 0; bytes != nullptr && i < size; ++i) {
      const auto value = load<Number>(bytes + i * sizeof(Number));
      entries.push_back(holds_indices(map) ? value : saturate(normalized(value)));
    }
  }
  listed<set_pixel_map>(c, map, entries);
}

template <class Number>
void get_pixel_map(Context& c, GLenum map, Number* values) {
  require(PixelMaps::is_name(map), GL_INVALID_ENUM);
  const std::vector<float>& entries = c.pixels.maps[map];
  std::byte* bytes = pack_destination(c, values, entries.size() * sizeof(Number));
  for (std::size_t i = 0; bytes != nullptr && i < entries.size(); ++i) {
    double entry = entries[i];
    if constexpr (std::is_integral_v<Number>) {
      if (!holds_indices(map)) entry *= std::numeric_limits<Number>::max();
      entry = static_cast<Number>(to_index(entry + 0.5));
    }
    const auto value = static_cast<Number>(entry);
    std::memcpy(bytes + i * sizeof value, &value, sizeof value);
  }
}

}  // namespace

GL_ENTRY(glPixelMapfv, pixel_map<GLfloat>)
GL_ENTRY(glPixelMapuiv, pixel_map<GLuint>)
GL_ENTRY(glPixelMapusv, pixel_map<GLushort>)
GL_UNLISTED(glGetPixelMapfv, get_pixel_map<GLfloat>)
GL_UNLISTED(glGetPixelMapuiv, get_pixel_map<GLuint>)
GL_UNLISTED(glGetPixelMapusv, get_pixel_map<GLushort>)

}  // namespace rc::gl
