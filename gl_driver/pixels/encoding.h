// The formats and types of pixels in a program's memory (OpenGL 3.3, tables 3.5 to 3.8).
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "frame/format.h"
#include "gl_driver/api/errors.h"

namespace rc::gl {

enum class PixelKind { color, color_index, stencil, depth, depth_stencil };

struct PixelFormat {
  static constexpr int luminance = 4;  // a channel beside red, green, blue and alpha

  GLenum name;
  PixelKind kind;
  int count;                      // of the elements in a group
  std::array<int, 4> channels{};  // of each element of a colour
  bool is_integer = false;
};

inline constexpr GLenum half_float_oes = 0x8D61;

enum class NumberKind { unsigned_integer, signed_integer, floating, bit };

struct PixelType {
  GLenum name;
  int bytes;  // of an element or, if the type is packed, of a whole group
  NumberKind number = NumberKind::unsigned_integer;
  int fields = 0;                      // 0 unless packed
  std::array<std::uint8_t, 4> bits{};  // of each field
  std::array<std::uint8_t, 4> shifts{};
  std::optional<BufferFormat> floats;  // the format of a group of packed floats
};

struct PixelEncoding {
  // Raises GL's error for a pair that it does not allow.
  PixelEncoding(GLenum format_name, GLenum type_name);

  bool is_bitmap() const { return type.number == NumberKind::bit; }
  int group_bits() const {
    return is_bitmap() ? 1 : 8 * type.bytes * (type.fields > 0 ? 1 : format.count);
  }

  PixelFormat format{};
  PixelType type;
};

bool is_integer_format(GLenum name);

}  // namespace rc::gl
