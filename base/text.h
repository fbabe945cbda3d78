// Small jobs on text, chiefly to make users' words safe for where they are written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rc {

// One line of valid UTF-8: control characters and stray bytes become U+FFFD.
std::string printable(std::string_view text);

// The same, but line breaks are kept.
std::string printable_lines(std::string_view text);

// For the content or a quoted attribute of an HTML or XML element. Line breaks are kept.
std::string escape_markup(std::string_view text);

// One word for a POSIX shell.
std::string shell_quote(std::string_view text);

// "1 frame", "2 frames".
std::string counted(std::int64_t count, std::string_view noun);

// Of ASCII letters only.
std::string lower_case(std::string_view text);

}  // namespace rc
