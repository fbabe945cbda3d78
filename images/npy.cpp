#include "images/npy.h"

#include <fmt/format.h>

#include <bit>
#include <cstddef>

namespace rc {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(vec3) == 3 * sizeof(float));

std::string npy_file(std::string_view type, ivec2 size, std::string_view more_axes,
                     std::span<const std::byte> data, std::string_view comment) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t alignment = 64;
  std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}{}), }} # {}", type,
                  size.y, size.x, more_axes, comment);
  header.append(alignment - 1 - (magic.size() + 2 + header.size()) % alignment, ' ') += '\n';
  std::string file = fmt::format("{}{}{}{}", magic, static_cast<char>(header.size()),
                                 static_cast<char>(header.size() >> 8), header);
  file.append(reinterpret_cast<const char*>(data.data()), data.size());
  return file;
}

}  // namespace

std::string encode_npy(ivec2 size, std::span<const float> values, std::string_view comment) {
  return npy_file("<f4", size, "", std::as_bytes(values), comment);
}

std::string encode_npy(ivec2 size, std::span<const vec3> values, std::string_view comment) {
  return npy_file("<f4", size, ", 3", std::as_bytes(values), comment);
}

std::string encode_npy(ivec2 size, std::span<const std::uint32_t> values,
                       std::string_view comment) {
  return npy_file("<u4", size, "", std::as_bytes(values), comment);
}

}  // namespace rc
