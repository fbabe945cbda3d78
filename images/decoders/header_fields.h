// The numbers in a file's header. Bytes past its end read as zero.
#pragma once

#include <cstdint>
#include <string_view>

namespace rc {

inline std::int64_t little_endian_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::int64_t value = 0;
  for (std::size_t i = 0; i < size && offset + i < bytes.size(); ++i) {
    value |= std::int64_t{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i);
  }
  return value;
}

inline std::int64_t big_endian_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::int64_t value = 0;
  for (std::size_t i = 0; i < size; ++i)
    value = value << 8 | little_endian_at(bytes, offset + i, 1);
  return value;
}

}  // namespace rc
