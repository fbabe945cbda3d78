// Results go to standard output, and progress and messages to standard error.
#pragma once

#include <cstdio>
#include <string_view>

namespace rc::cli {

inline constexpr std::string_view erase_line = "\r\x1b[K";

// Throws OutputError.
void print_output(std::string_view bytes);

// A message that cannot be written is dropped.
void print_message(std::string_view text);

// These may quote a file, so they pass on no control characters.
void print_note(std::string_view text);
void print_warning(std::string_view text);
void print_error(std::string_view text);

// Whether it is a terminal that understands escape sequences.
bool is_interactive(std::FILE* stream);

}  // namespace rc::cli
