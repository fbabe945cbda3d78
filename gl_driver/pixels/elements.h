// The numbers that groups are made of, which may be unaligned and have their bytes swapped.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "gl_driver/pixels/layout.h"

namespace rc::gl {

template <class Number>
Number load_element(const std::uint8_t* from, bool swap) {
  std::array<std::uint8_t, sizeof(Number)> bytes;
  std::memcpy(bytes.data(), from, bytes.size());
  if (swap) std::reverse(bytes.begin(), bytes.end());
  return std::bit_cast<Number>(bytes);
}

template <class Number>
void store_element(Number value, bool swap, std::uint8_t* to) {
  auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Number)>>(value);
  if (swap) std::reverse(bytes.begin(), bytes.end());
  std::memcpy(to, bytes.data(), bytes.size());
}

struct Half {
  std::uint16_t code = 0;

  Half() = default;
  explicit Half(double value) : code(to_small_float(static_cast<float>(value), 16)) {}
  operator double() const { return from_small_float(code, 16); }
};

// Equations 2.1 and 2.3, by which the largest integer stands for 1.
template <class Number>
double fraction_of(Number element) {
  if constexpr (std::is_integral_v<Number>) {
    return std::max(element / double{std::numeric_limits<Number>::max()}, -1.0);
  } else {
    return element;
  }
}

// Calls visit(Number{}) with the C++ type of an element, or of a packed group.
template <class Visit>
void with_number_type(const PixelType& type, const Visit& visit) {
  const bool is_signed = type.number == NumberKind::signed_integer;
  if (type.number == NumberKind::floating) return type.bytes == 2 ? visit(Half{}) : visit(float{});
  if (type.bytes == 1) return is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
  if (type.bytes == 2) return is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
  return is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
}

// Calls visit(the size of a group), as a constant where that makes copying it much faster.
template <class Visit>
void with_group_bytes(const PixelLayout& layout, const Visit& visit) {
  switch (const std::size_t bytes = layout.encoding.group_bits() / 8) {
    case 2: return visit(std::integral_constant<std::size_t, 2>());
    case 4: return visit(std::integral_constant<std::size_t, 4>());
    case 16: return visit(std::integral_constant<std::size_t, 16>());
    default: return visit(bytes);
  }
}

inline constexpr double largest_depth24 = 0xFFFFFF;

// Of a bitmap's byte.
inline std::uint8_t mask_of_bit(const PixelLayout& layout, std::int64_t bit) {
  return layout.lsb_first ? 1 << bit % 8 : 0x80 >> bit % 8;
}

// Whether the groups are a byte for each channel, in the format's order.
inline bool has_byte_channels(const PixelLayout& layout) {
  static_assert(std::endian::native == std::endian::little);
  const GLenum in_order = layout.swap_bytes ? GL_UNSIGNED_INT_8_8_8_8 : GL_UNSIGNED_INT_8_8_8_8_REV;
  return layout.encoding.type.name == GL_UNSIGNED_BYTE || layout.encoding.type.name == in_order;
}

}  // namespace rc::gl
