#include "gl_driver/pixels/encoding.h"

#include <algorithm>

namespace rc::gl {
namespace {

constexpr PixelFormat pixel_formats[] = {
    {GL_RGBA, PixelKind::color, 4, {0, 1, 2, 3}},
    {GL_RGB, PixelKind::color, 3, {0, 1, 2}},
    {GL_BGRA, PixelKind::color, 4, {2, 1, 0, 3}},
    {GL_BGR, PixelKind::color, 3, {2, 1, 0}},
    {GL_ABGR_EXT, PixelKind::color, 4, {3, 2, 1, 0}},
    {GL_RG, PixelKind::color, 2, {0, 1}},
    {GL_RED, PixelKind::color, 1, {0}},
    {GL_GREEN, PixelKind::color, 1, {1}},
    {GL_BLUE, PixelKind::color, 1, {2}},
    {GL_ALPHA, PixelKind::color, 1, {3}},
    {GL_LUMINANCE, PixelKind::color, 1, {PixelFormat::luminance}},
    {GL_LUMINANCE_ALPHA, PixelKind::color, 2, {PixelFormat::luminance, 3}},
    {GL_RGBA_INTEGER, PixelKind::color, 4, {0, 1, 2, 3}, true},
    {GL_RGB_INTEGER, PixelKind::color, 3, {0, 1, 2}, true},
    {GL_BGRA_INTEGER, PixelKind::color, 4, {2, 1, 0, 3}, true},
    {GL_BGR_INTEGER, PixelKind::color, 3, {2, 1, 0}, true},
    {GL_RG_INTEGER, PixelKind::color, 2, {0, 1}, true},
    {GL_RED_INTEGER, PixelKind::color, 1, {0}, true},
    {GL_GREEN_INTEGER, PixelKind::color, 1, {1}, true},
    {GL_BLUE_INTEGER, PixelKind::color, 1, {2}, true},
    {GL_ALPHA_INTEGER, PixelKind::color, 1, {3}, true},
    {GL_LUMINANCE_INTEGER_EXT, PixelKind::color, 1, {PixelFormat::luminance}, true},
    {GL_LUMINANCE_ALPHA_INTEGER_EXT, PixelKind::color, 2, {PixelFormat::luminance, 3}, true},
    {GL_COLOR_INDEX, PixelKind::color_index, 1},
    {GL_STENCIL_INDEX, PixelKind::stencil, 1},
    {GL_DEPTH_COMPONENT, PixelKind::depth, 1},
    {GL_DEPTH_STENCIL, PixelKind::depth_stencil, 2},
};

enum class FirstField { highest, lowest };

constexpr PixelType packed_type(GLenum name, FirstField first, std::array<std::uint8_t, 4> bits) {
  const int total = bits[0] + bits[1] + bits[2] + bits[3];
  PixelType type{name, total / 8};
  for (int used = 0; type.fields < 4 && bits[type.fields] > 0; ++type.fields) {
    const int width = bits[type.fields];
    type.bits[type.fields] = width;
    type.shifts[type.fields] = first == FirstField::lowest ? used : total - used - width;
    used += width;
  }
  return type;
}

constexpr PixelType pixel_types[] = {
    {GL_UNSIGNED_BYTE, 1},
    {GL_UNSIGNED_SHORT, 2},
    {GL_UNSIGNED_INT, 4},
    {GL_BYTE, 1, NumberKind::signed_integer},
    {GL_SHORT, 2, NumberKind::signed_integer},
    {GL_INT, 4, NumberKind::signed_integer},
    {GL_FLOAT, 4, NumberKind::floating},
    {GL_HALF_FLOAT, 2, NumberKind::floating},
    {half_float_oes, 2, NumberKind::floating},
    {GL_BITMAP, 1, NumberKind::bit},
    packed_type(GL_UNSIGNED_BYTE_3_3_2, FirstField::highest, {3, 3, 2}),
    packed_type(GL_UNSIGNED_BYTE_2_3_3_REV, FirstField::lowest, {3, 3, 2}),
    packed_type(GL_UNSIGNED_SHORT_5_6_5, FirstField::highest, {5, 6, 5}),
    packed_type(GL_UNSIGNED_SHORT_5_6_5_REV, FirstField::lowest, {5, 6, 5}),
    packed_type(GL_UNSIGNED_SHORT_4_4_4_4, FirstField::highest, {4, 4, 4, 4}),
    packed_type(GL_UNSIGNED_SHORT_4_4_4_4_REV, FirstField::lowest, {4, 4, 4, 4}),
    packed_type(GL_UNSIGNED_SHORT_5_5_5_1, FirstField::highest, {5, 5, 5, 1}),
    packed_type(GL_UNSIGNED_SHORT_1_5_5_5_REV, FirstField::lowest, {5, 5, 5, 1}),
    packed_type(GL_UNSIGNED_INT_8_8_8_8, FirstField::highest, {8, 8, 8, 8}),
    packed_type(GL_UNSIGNED_INT_8_8_8_8_REV, FirstField::lowest, {8, 8, 8, 8}),
    packed_type(GL_UNSIGNED_INT_10_10_10_2, FirstField::highest, {10, 10, 10, 2}),
    packed_type(GL_UNSIGNED_INT_2_10_10_10_REV, FirstField::lowest, {10, 10, 10, 2}),
    {GL_UNSIGNED_INT_10F_11F_11F_REV,
     4,
     NumberKind::floating,
     3,
     {},
     {},
     BufferFormat::r11f_g11f_b10f},
    {GL_UNSIGNED_INT_5_9_9_9_REV, 4, NumberKind::floating, 3, {}, {}, BufferFormat::rgb9_e5},
    packed_type(GL_UNSIGNED_INT_24_8, FirstField::highest, {24, 8}),
    {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, NumberKind::floating, 2},
};

template <class Row, std::size_t count>
const Row& row_named(const Row (&rows)[count], GLenum name) {
  const Row* row = std::ranges::find(rows, name, &Row::name);
  require(row != rows + count, GL_INVALID_ENUM, "there is no such format or type of pixels");
  return *row;
}

}  // namespace

bool is_integer_format(GLenum name) {
  return std::ranges::any_of(
      pixel_formats, [&](const PixelFormat& row) { return row.name == name && row.is_integer; });
}

// Section 3.6.4, and EXT_packed_depth_stencil.
PixelEncoding::PixelEncoding(GLenum format_name, GLenum type_name)
    : type(row_named(pixel_types, type_name)) {
  constexpr const char* misfit = "the packed type does not fit the format";
  const auto is = [&](auto... names) { return ((format_name == GLenum(names)) || ...); };
  if (is(GL_DEPTH_STENCIL)) require(type.fields == 2, GL_INVALID_ENUM);
  if (is_bitmap()) require(is(GL_COLOR_INDEX, GL_STENCIL_INDEX), GL_INVALID_ENUM);
  if (type.fields == 2) require(is(GL_DEPTH_STENCIL), GL_INVALID_OPERATION, misfit);
  if (type.fields == 3)
    require(is(GL_RGB) || (is(GL_RGB_INTEGER) && !type.floats), GL_INVALID_OPERATION, misfit);
  if (type.fields == 4) {
    require(is(GL_RGBA, GL_BGRA, GL_ABGR_EXT, GL_RGBA_INTEGER, GL_BGRA_INTEGER),
            GL_INVALID_OPERATION, misfit);
  }
  format = row_named(pixel_formats, format_name);
  require(!format.is_integer || type.number != NumberKind::floating, GL_INVALID_ENUM,
          "an integer format needs an integer type");
}

}  // namespace rc::gl
