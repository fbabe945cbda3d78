// glPixelStore, glPixelTransfer and glPixelZoom, and the queries of all of PixelState.
#include <type_traits>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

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
  existing(c.api, name);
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
};

constexpr AttributeGroup pixel_client_groups[] = {
    {GL_CLIENT_PIXEL_STORE_BIT,
     save_fields<&Context::pixels, &PixelState::pack, &PixelState::unpack>},
};

constexpr std::array pixel_extensions{
    Extensions{apis::compatibility, "GL_EXT_abgr GL_EXT_bgra GL_EXT_packed_pixels"},
    Extensions{apis::desktop,
               "GL_ARB_half_float_pixel GL_ARB_pixel_buffer_object GL_EXT_pixel_buffer_object"},
    Extensions{apis::es, "GL_EXT_read_format_bgra GL_EXT_unpack_subimage"}};

constexpr std::array pixel_parts{&reading_tables};

}  // namespace

StateTables pixel_tables() {
  return {.variables = pixel_variables,
          .groups = pixel_groups,
          .client_groups = pixel_client_groups,
          .extensions = pixel_extensions,
          .parts = pixel_parts};
}

GL_UNLISTED(glPixelStorei, pixel_store)
GL_UNLISTED(glPixelStoref, pixel_store)
GL_LISTED(glPixelTransferi, pixel_transfer)
GL_LISTED(glPixelTransferf, pixel_transfer)
GL_LISTED(glPixelZoom, pixel_zoom)

}  // namespace rc::gl
