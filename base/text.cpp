#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

namespace rc {
namespace {

// The length in bytes of the first character, or 0 unless it is one that XML and terminals accept.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = std::countl_one(lead);
  if (length == 0) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7F >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if (byte >> 6 != 2) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 3> least{0xA0, 0x800, 0x10000};
  const bool reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return code >= least[length - 2] && code <= 0x10FFFF && !reserved ? length : 0;
}

std::string replace_unprintable(std::string_view text, bool keep_line_breaks) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = keep_line_breaks && text[0] == '\n' ? 1 : printable_length(text);
    result += length > 0 ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

// Bytes that cannot be shown are spelt for printf, which every shell has. The substitution would
// drop line breaks at the end, so those need the newer $'...'.
std::string printf_word(std::string_view text) {
  std::string ending;
  for (; text.ends_with('\n'); text.remove_suffix(1)) ending += R"($'\n')";
  std::string format;
  while (!text.empty()) {
    const bool is_special = std::string_view("'\\%").find(text[0]) != std::string_view::npos ||
                            (format.empty() && text[0] == '-');
    const std::size_t length = is_special ? 0 : printable_length(text);
    format += length > 0 ? std::string(text.substr(0, length))
                         : fmt::format("\\{:03o}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return fmt::format(R"sh("$(printf '{}')"{})sh", format, ending);
}

}  // namespace

std::string printable(std::string_view text) { return replace_unprintable(text, false); }

std::string printable_lines(std::string_view text) { return replace_unprintable(text, true); }

std::string escape_markup(std::string_view text) {
  std::string result;
  for (const char c : printable_lines(text)) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      case '\'': result += "&#39;"; break;
      default: result += c;
    }
  }
  return result;
}

std::string shell_quote(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("+,-./:@_").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  if (printable(text) != text) return printf_word(text);
  std::string result = "'";
  for (const char c : text) result += c == '\'' ? "'\\''" : std::string(1, c);
  return result + "'";
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace rc
