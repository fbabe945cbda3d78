#pragma once

#include <string>
#include <string_view>

#include "images/image.h"

namespace rc {

// `quality` is from 1 to 100, which is lossless. Alpha always is. `note` goes in a chunk that
// readers pass over. Throws an InputError for a picture that is too large for the format.
std::string encode_webp(const Image& image, int quality, std::string_view note);

}  // namespace rc
