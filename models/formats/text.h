// The lines, words and numbers of text files.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "base/math.h"
#include "models/file_bytes.h"

namespace rc::models {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Without a byte-order mark, and from UTF-16 if the mark says so.
FileBytes to_utf8(FileBytes bytes);

// A few megabytes each, for threads to share. Each but the last ends where a statement does.
std::vector<std::string_view> split_into_chunks(std::string_view text);

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline void skip_spaces(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
}

inline std::string_view trimmed(std::string_view text) {
  skip_spaces(text);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view unquoted(std::string_view text);

// Each removes what it returns from the front of `text`. A line ends at LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

inline std::string_view take_word(std::string_view& text) {
  skip_spaces(text);
  std::size_t size = 0;
  while (size < text.size() && !is_space(text[size])) ++size;
  const std::string_view word(text.data(), size);
  text.remove_prefix(size);
  return word;
}

// Takes a number from the very front of `text`, if one is there that ends at a space or
// `separator`.
bool take_number(std::string_view& text, double& value, char separator = ' ');

// NaN if the next word is missing or no number.
double take_number_or_nan(std::string_view& text);

std::optional<double> as_number(std::string_view word);

// These throw an InputError unless the word is such a number, and a float can hold it.
double to_number(std::string_view word);
std::int64_t to_integer(std::string_view word);

// As three of to_number(). A point of a cloud `may_be_nan`, or infinite.
dvec3 take_vector(std::string_view& text, bool may_be_nan = false);

// Text pasted from a web page may have them. They look like spaces, and would hide a keyword.
void refuse_no_break_spaces(std::string_view text);

// Calls visit(first word, the rest) for each line that says something, or is a ZBrush "#MRGB" line.
// Puts the line's number before any InputError, and returns the number of the line after the last.
template <class Visit>
std::int64_t for_each_statement(std::string_view text, Visit visit, std::int64_t number = 1) {
  std::string joined;
  for (; !text.empty(); ++number) {
    // Files that were joined have one in the middle.
    if (text[0] == byte_order_mark[0] && text.starts_with(byte_order_mark))
      text.remove_prefix(byte_order_mark.size());
    std::string_view line = trimmed(take_line(text));
    if (line.starts_with('#') && !line.starts_with("#MRGB ")) continue;
    if (line.ends_with('\\') && !text.empty()) {
      joined.append(line.substr(0, line.size() - 1)).push_back(' ');
      continue;
    }
    if (!joined.empty()) line = joined.append(line);
    const std::string_view keyword = take_word(line);
    try {
      if (keyword.size() > 2) refuse_no_break_spaces(keyword);
      if (!keyword.empty()) visit(keyword, trimmed(line));
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", number, error.what()));
    }
    joined.clear();
  }
  return number;
}

}  // namespace rc::models
