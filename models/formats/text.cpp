#include "models/formats/text.h"

#include <iconv.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace rc::models {
namespace {

// Looks at eight bytes at a time for one that is no higher than CR.
std::size_t line_length(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && text[size] != '\n' && text[size] != '\r') {
    std::uint64_t low = 0;
    for (++size; low == 0 && size + 8 <= text.size(); size += std::countr_zero(low) / 8) {
      const auto bytes = read_little_endian<std::uint64_t>(&text[size]);
      low = (bytes - 0x0E0E0E0E0E0E0E0E) & ~bytes & 0x8080808080808080;
    }
  }
  return size;
}

}  // namespace

FileBytes to_utf8(FileBytes bytes) {
  const std::string_view view = bytes.view();
  if (view.starts_with(byte_order_mark)) return bytes.slice(view.substr(byte_order_mark.size()));
  if (!view.starts_with("\xFF\xFE") && !view.starts_with("\xFE\xFF")) return bytes;
  std::string text(view.size() * 2, '\0');
  char* in = const_cast<char*>(view.data());  // which iconv only reads
  char* out = text.data();
  std::size_t in_left = view.size();
  std::size_t out_left = text.size();
  if (iconv_t converter = iconv_open("UTF-8", "UTF-16"); converter != iconv_t(-1)) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  if (in_left != 0) throw InputError("cannot read this UTF-16 text; save the file as UTF-8");
  text.resize(text.size() - out_left);
  return FileBytes(std::move(text));
}

std::vector<std::string_view> split_into_chunks(std::string_view text) {
  std::vector<std::string_view> chunks;
  while (!text.empty()) {
    std::size_t end = text.find('\n', 2 << 20);
    const auto goes_on = [&] {
      const std::size_t start = text.rfind('\n', end - 1) + 1;
      return trimmed(text.substr(start, end - start)).ends_with('\\');
    };
    while (end != std::string_view::npos && goes_on()) end = text.find('\n', end + 1);
    chunks.push_back(text.substr(0, end == std::string_view::npos ? end : end + 1));
    text.remove_prefix(chunks.back().size());
  }
  return chunks;
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, line_length(text));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

bool take_number(std::string_view& text, double& value, char separator) {
  const char* end = text.data() + text.size();
  const char* start = text.data() + (text.starts_with('+') ? 1 : 0);
  const auto [next, error] = std::from_chars(start, end, value);
  if (error != std::errc{} || (next != end && !is_space(*next) && *next != separator)) return false;
  text = {next, end};
  return true;
}

std::optional<double> as_number(std::string_view word) {
  double value = 0;
  return take_number(word, value) && word.empty() ? std::optional(value) : std::nullopt;
}

[[gnu::flatten]] double take_number_or_nan(std::string_view& text) {
  skip_spaces(text);
  double value = 0;
  if (take_number(text, value)) return value;
  take_word(text);
  return std::numeric_limits<double>::quiet_NaN();
}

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
  std::int64_t value = 0;
  const char* end = word.data() + word.size();
  const auto [next, error] =
      std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, value);
  if (error == std::errc{} && next == end) return value;
  refuse_no_break_spaces(word);
  throw InputError(fmt::format("\"{}\" is not a whole number", word.substr(0, 40)));
}

void refuse_no_break_spaces(std::string_view text) {
  if (text.find("\u00A0") == std::string_view::npos) return;
  throw InputError(
      fmt::format("\"{}\" has a no-break space; replace it with a plain one", text.substr(0, 40)));
}

dvec3 take_vector(std::string_view& text, bool may_be_nan) {
  dvec3 vector;
  for (int i = 0; i < 3; ++i) {
    skip_spaces(text);
    const std::string_view start = text;
    const bool is_fine = take_number(text, vector[i]) &&
                         (may_be_nan || std::abs(vector[i]) <= std::numeric_limits<float>::max());
    if (!is_fine) vector[i] = to_number(take_word(text = start));
  }
  return vector;
}

}  // namespace rc::models
