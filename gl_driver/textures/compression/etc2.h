// Decoders of ETC2 and EAC (OpenGL ES 3.0, appendix C.1). They give a block's texels row by row.
#pragma once

#include <array>
#include <string_view>

#include "images/decoders/bc7.h"

namespace rc::gl {

// Of 8 bytes, or of 16 with alpha in the first 8.
TexelBlock decode_etc2(std::string_view block, bool is_punch_through);

// Of 8 bytes for red, and perhaps 8 for green.
std::array<dvec4, 16> decode_eac(std::string_view block, bool is_signed);

}  // namespace rc::gl
