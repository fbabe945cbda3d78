#pragma once

#include <string>
#include <string_view>

#include "images/image.h"

namespace rc {

// Alpha is dropped. `quality` is from 1 to 100, and `comment` has under 65,534 bytes.
std::string encode_jpeg(const Image& image, int quality, std::string_view comment);

}  // namespace rc
