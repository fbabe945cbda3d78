#pragma once

#include <array>
#include <string_view>

#include "images/image.h"

namespace rc {

// Row by row.
using TexelBlock = std::array<Rgba8, 16>;

// Of 16 bytes.
TexelBlock decode_bc7(std::string_view block);

}  // namespace rc
