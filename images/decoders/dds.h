#pragma once

#include <string_view>

#include "images/image_file.h"

namespace rc {

// Its largest mip level.
ImageFile read_dds(std::string_view bytes);

}  // namespace rc
