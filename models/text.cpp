#include "models/text.h"

#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace rc::models {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

template <class Number>
std::optional<Number> parse_whole(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string to_utf8(std::string bytes) {
  if (bytes.starts_with(byte_order_mark)) return bytes.substr(byte_order_mark.size());
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
  std::string text(bytes.size() * 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (iconv_t converter = iconv_open("UTF-8", "UTF-16"); converter != iconv_t(-1)) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  if (in_left != 0) throw InputError("cannot read this UTF-16 text; save the file as UTF-8");
  text.resize(text.size() - out_left);
  return text;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string_view take_line(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::string_view take_word(std::string_view& text) {
  const auto* begin = std::ranges::find_if_not(text, is_space);
  const auto* end = std::find_if(begin, text.end(), is_space);
  text = {end, text.end()};
  return {begin, end};
}

std::optional<double> as_number(std::string_view word) { return parse_whole<double>(word); }

double to_number(std::string_view word) {
  if (word.empty()) throw InputError("a number is missing");
  const std::optional<double> value = as_number(word);
  if (value && std::abs(*value) <= std::numeric_limits<float>::max()) return *value;
  refuse_no_break_spaces(word);
  throw InputError(fmt::format("\"{}\" is not a finite number{}", word.substr(0, 40),
                               word.find(',') != std::string_view::npos
                                   ? "; write decimals with a point, and spaces between numbers"
                                   : ""));
}

std::int64_t to_integer(std::string_view word) {
  if (const auto value = parse_whole<std::int64_t>(word)) return *value;
  refuse_no_break_spaces(word);
  throw InputError(fmt::format("\"{}\" is not a whole number", word.substr(0, 40)));
}

void refuse_no_break_spaces(std::string_view text) {
  if (text.find("\u00A0") == std::string_view::npos) return;
  throw InputError(
      fmt::format("\"{}\" has a no-break space; replace it with a plain one", text.substr(0, 40)));
}

dvec3 take_vector(std::string_view& text) {
  dvec3 vector;
  for (int i = 0; i < 3; ++i) vector[i] = to_number(take_word(text));
  return vector;
}

}  // namespace rc::models
