// The lines, words and numbers of OBJ, MTL, PLY and STL files.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "base/math.h"
#include "base/spelling.h"

namespace rc::models {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Without a byte-order mark, and from UTF-16 if the mark says so.
std::string to_utf8(std::string bytes);

std::string_view trimmed(std::string_view text);
std::string_view unquoted(std::string_view text);

// Each removes what it returns from the front of `text`. A line ends at LF, CRLF or CR.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);

std::optional<double> as_number(std::string_view word);

// Throw an InputError unless the word is such a number, and a float can hold it.
double to_number(std::string_view word);
std::int64_t to_integer(std::string_view word);
dvec3 take_vector(std::string_view& text);

// Text pasted from a web page may have them. They look like spaces, and would hide a keyword.
void refuse_no_break_spaces(std::string_view text);

// Calls visit(first word, the rest) for each line of an OBJ or MTL file that says something, and
// puts the line's number before any InputError.
template <class Visit>
void for_each_statement(std::string_view text, Visit visit) {
  std::string joined;
  for (std::int64_t number = 1; !text.empty(); ++number) {
    // Files that were joined have one in the middle.
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    std::string_view line = trimmed(take_line(text));
    if (line.starts_with('#')) continue;
    if (line.ends_with('\\') && !text.empty()) {
      joined.append(line.substr(0, line.size() - 1)).push_back(' ');
      continue;
    }
    if (!joined.empty()) line = joined.append(line);
    const std::string_view keyword = take_word(line);
    try {
      refuse_no_break_spaces(keyword);
      if (!keyword.empty()) visit(keyword, trimmed(line));
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", number, error.what()));
    }
    joined.clear();
  }
}

}  // namespace rc::models
