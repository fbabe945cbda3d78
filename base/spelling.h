// Help with a misspelt name.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rc {

// The tail of a message about an unknown name: `did you mean "dst_color"?` if one is close, and
// otherwise the nearest name and the choices.
std::string suggest(std::string_view unknown, std::span<const std::string_view> valid);

}  // namespace rc
