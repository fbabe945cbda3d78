#pragma once

#include <string_view>

namespace rc {

// How a viewer turns a JPEG, PNG or WebP file before it shows it: from 1 to 8, as in TIFF. EXIF
// that is missing or makes no sense gives 1, which turns nothing.
int exif_orientation(std::string_view file);

}  // namespace rc
