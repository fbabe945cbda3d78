// NumPy's array files, version 1.0, with rows from the top.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/math.h"

namespace rc {

// `comment` is one short line of ASCII. It follows the header's dictionary.
std::string encode_npy(ivec2 size, std::span<const float> values, std::string_view comment);
std::string encode_npy(ivec2 size, std::span<const vec3> values, std::string_view comment);
std::string encode_npy(ivec2 size, std::span<const std::uint32_t> values, std::string_view comment);

}  // namespace rc
