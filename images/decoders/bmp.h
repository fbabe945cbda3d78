// The kinds of BMP that stb_image cannot read, made into those that it can.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rc {

// Nothing if the file needs no change. Throws InputError.
std::optional<std::string> plain_bmp(std::string_view bmp);

}  // namespace rc
