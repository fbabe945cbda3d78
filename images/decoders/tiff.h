#pragma once

#include <string_view>

#include "images/image_file.h"

namespace rc {

bool is_tiff(std::string_view bytes);

// Its first page, turned as its orientation says.
ImageFile read_tiff(std::string_view bytes);

}  // namespace rc
