// The numbers that groups are made of, which may be unaligned and have their bytes swapped.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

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

// Calls visit(Number{}) with the C++ type of an element, or of a packed group.
template <class Visit>
void with_number_type(const PixelType& type, const Visit& visit) {
  const bool is_signed = type.number == NumberKind::signed_integer;
  if (type.number == NumberKind::floating) return visit(float{});
  if (type.bytes == 1) return is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
  if (type.bytes == 2) return is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
  return is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
}

template <class Number>
inline constexpr double largest_of_bits = (std::uint64_t{1} << 8 * sizeof(Number)) - 1;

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
