// The commands and queries of PixelState.
#include <bit>
#include <cstring>
#include <limits>

#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/pixels/packing.h"
#include "gl_driver/state/tables.h"
#include "gl_driver/vertices/buffer_objects.h"
#include "gl_driver/vertices/number_types.h"

// Tables 3.1 and 4.5.
#define GL_STORE_MODES(ROW)       \
  ROW(SWAP_BYTES, swap_bytes)     \
  ROW(LSB_FIRST, lsb_first)       \
  ROW(ROW_LENGTH, row_length)     \
  ROW(IMAGE_HEIGHT, image_height) \
  ROW(SKIP_PIXELS, skip_pixels)   \
  ROW(SKIP_ROWS, skip_rows)       \
  ROW(SKIP_IMAGES, skip_images)   \
  ROW(ALIGNMENT, alignment)

// Table 3.2.
#define GL_TRANSFER_MODES(ROW)       \
  ROW(GL_MAP_COLOR, map_color)       \
  ROW(GL_MAP_STENCIL, map_stencil)   \
  ROW(GL_INDEX_SHIFT, index_shift)   \
  ROW(GL_INDEX_OFFSET, index_offset) \
  ROW(GL_RED_SCALE, scale.r)         \
  ROW(GL_GREEN_SCALE, scale.g)       \
  ROW(GL_BLUE_SCALE, scale.b)        \
  ROW(GL_ALPHA_SCALE, scale.a)       \
  ROW(GL_DEPTH_SCALE, depth_scale)   \
  ROW(GL_RED_BIAS, bias.r)           \
  ROW(GL_GREEN_BIAS, bias.g)         \
  ROW(GL_BLUE_BIAS, bias.b)          \
  ROW(GL_ALPHA_BIAS, bias.a)         \
  ROW(GL_DEPTH_BIAS, depth_bias)

namespace rc::gl {
namespace {

void set_mode(bool& mode, double value) { mode = value != 0; }
void set_mode(GLint& mode, double value) { mode = nearest_int(value); }
void set_mode(float& mode, double value) { mode = static_cast<float>(value); }

void pixel_store(Context& c, GLenum name, double value) {
  if (name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT) {
    require(is_one_of(nearest_int(value), {1, 2, 4, 8}), GL_INVALID_VALUE);
  }
  const auto set = [value]<class Mode>(Mode& mode) {
    require(std::is_same_v<Mode, bool> || nearest_int(value) >= 0, GL_INVALID_VALUE);
    set_mode(mode, value);
  };
#define ROW(NAME, member)                                \
  case GL_PACK_##NAME: return set(c.pixels.pack.member); \
  case GL_UNPACK_##NAME: return set(c.pixels.unpack.member);
  switch (name) {
    GL_STORE_MODES(ROW)
    default: fail(GL_INVALID_ENUM);
  }
#undef ROW
}

void pixel_transfer(Context& c, GLenum name, double value) {
#define ROW(NAME, member) \
  case NAME: return set_mode(c.pixels.transfer.member, value);
  switch (name) {
    GL_TRANSFER_MODES(ROW)
    default: fail(GL_INVALID_ENUM);
  }
#undef ROW
}

void pixel_zoom(Context& c, GLfloat x, GLfloat y) { c.pixels.zoom = {x, y}; }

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

ImageArguments stipple_at(const void* pointer) {
  return {{32, 32, 1}, GL_COLOR_INDEX, GL_BITMAP, pointer};
}

void set_polygon_stipple(Context& c, const SourceImage& image) {
  if (!image) return;
  PolygonStipple stipple{};
  std::array<std::uint8_t, 32> row;
  for (int y = 0; y < 32; ++y) {
    unpack(image, {0, y, 0}, Transfer(), row);
    for (int x = 0; x < 32; ++x) stipple[y] |= std::uint32_t{row[x]} << x;
  }
  c.pixels.polygon_stipple = std::make_shared<const PolygonStipple>(stipple);
  c.changed(stale::state);
}

void get_polygon_stipple(Context& c, GLubyte* mask) {
  const DestinationImage image = destination_image(c, stipple_at(mask));
  const auto& stipple = c.pixels.polygon_stipple;
  std::array<std::uint8_t, 32> row;
  for (int y = 0; image && y < 32; ++y) {
    for (int x = 0; x < 32; ++x) row[x] = stipple ? (*stipple)[y] >> x & 1 : 1;
    pack(row, Transfer(), image, {0, y, 0});
  }
}

#define STORE_ROWS(NAME, member)                     \
  GL_VARIABLE(GL_PACK_##NAME, c.pixels.pack.member), \
      GL_VARIABLE(GL_UNPACK_##NAME, c.pixels.unpack.member),
#define TRANSFER_ROW(NAME, member) GL_VARIABLE(NAME, c.pixels.transfer.member),
#define MAP_ROW(NAME) \
  GL_VARIABLE(GL_PIXEL_MAP_##NAME##_SIZE, c.pixels.maps[GL_PIXEL_MAP_##NAME].size())

constexpr StateVariable pixel_variables[] = {
    GL_VARIABLE(GL_ZOOM_X, c.pixels.zoom.x),
    GL_VARIABLE(GL_ZOOM_Y, c.pixels.zoom.y),
    GL_VARIABLE(GL_MAX_PIXEL_MAP_TABLE, max_pixel_map_size),
    MAP_ROW(I_TO_I),
    MAP_ROW(S_TO_S),
    MAP_ROW(I_TO_R),
    MAP_ROW(I_TO_G),
    MAP_ROW(I_TO_B),
    MAP_ROW(I_TO_A),
    MAP_ROW(R_TO_R),
    MAP_ROW(G_TO_G),
    MAP_ROW(B_TO_B),
    MAP_ROW(A_TO_A),
    GL_STORE_MODES(STORE_ROWS) GL_TRANSFER_MODES(TRANSFER_ROW)};

#undef STORE_ROWS
#undef TRANSFER_ROW
#undef MAP_ROW

constexpr AttributeGroup pixel_groups[] = {
    {GL_PIXEL_MODE_BIT, save_fields<&Context::pixels, &PixelState::transfer, &PixelState::zoom>},
    {GL_POLYGON_STIPPLE_BIT, save_fields<&Context::pixels, &PixelState::polygon_stipple>},
};

constexpr AttributeGroup pixel_client_groups[] = {
    {GL_CLIENT_PIXEL_STORE_BIT,
     save_fields<&Context::pixels, &PixelState::pack, &PixelState::unpack>},
};

}  // namespace

StateTables pixel_tables() { return {pixel_variables, {}, pixel_groups, pixel_client_groups}; }

GL_UNLISTED(glPixelStorei, pixel_store)
GL_UNLISTED(glPixelStoref, pixel_store)
GL_LISTED(glPixelTransferi, pixel_transfer)
GL_LISTED(glPixelTransferf, pixel_transfer)
GL_LISTED(glPixelZoom, pixel_zoom)
GL_ENTRY(glPixelMapfv, pixel_map<GLfloat>)
GL_ENTRY(glPixelMapuiv, pixel_map<GLuint>)
GL_ENTRY(glPixelMapusv, pixel_map<GLushort>)
GL_UNLISTED(glGetPixelMapfv, get_pixel_map<GLfloat>)
GL_UNLISTED(glGetPixelMapuiv, get_pixel_map<GLuint>)
GL_UNLISTED(glGetPixelMapusv, get_pixel_map<GLushort>)
GL_ENTRY(glPolygonStipple, [](Context& c, const GLubyte* mask) {
  listed_with_image(c, stipple_at(mask), set_polygon_stipple);
})
GL_UNLISTED(glGetPolygonStipple, get_polygon_stipple)

}  // namespace rc::gl
