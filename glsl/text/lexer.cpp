#include "glsl/text/lexer.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace rc::glsl {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// A number takes in any letters that follow it, and is judged later.
std::size_t length_of_number(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool is_exponents_sign =
        (c == '+' || c == '-') && (text[length - 1] | 0x20) == 'e' && !is_hexadecimal;
    if (!is_digit(c) && !is_letter(c) && c != '.' && !is_exponents_sign) break;
  }
  return length;
}

std::size_t length_of_punctuation(std::string_view text) {
  const auto is_in = [&](std::string_view set) { return set.find(text[0]) != set.npos; };
  if (text.starts_with("<<=") || text.starts_with(">>=")) return 3;
  if (text.size() > 1 && text[1] == text[0] && is_in("+-<>&|^#")) return 2;
  if (text.size() > 1 && text[1] == '=' && is_in("+-*/%<>&|^=!")) return 2;
  return is_in("(),;.=+-*/{}[]<>&|^!~?:%#") ? 1 : 0;
}

}  // namespace

Token first_token(std::string_view text) {
  const auto token = [&](Token::Kind kind, std::size_t length) {
    return Token{text.substr(0, length), {}, kind};
  };
  const auto run_of = [&](auto is_part) {
    return std::find_if_not(text.begin() + 1, text.end(), is_part) - text.begin();
  };
  if (text.empty()) return {};
  if (is_letter(text[0])) {
    return token(Token::word, run_of([](char c) { return is_letter(c) || is_digit(c); }));
  }
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
    return token(Token::number, length_of_number(text));
  }
  if (text[0] == '\n') return token(Token::newline, 1);
  if (const std::size_t length = length_of_punctuation(text)) {
    return token(Token::punctuation, length);
  }
  if (text[0] == '"') {  // whole, since a file's name may hold what looks like a comment
    const std::size_t close = text.find_first_of("\"\n", 1);
    if (close != text.npos && text[close] == '"') return token(Token::stray, close + 1);
  }
  return token(Token::stray, run_of([](char c) { return (c & 0xC0) == 0x80; }));
}

std::optional<std::uint64_t> integer_in(std::string_view digits) {
  const bool is_hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  if (is_hexadecimal) digits.remove_prefix(2);
  const int radix = is_hexadecimal ? 16 : digits.starts_with('0') ? 8 : 10;
  const char* const last = digits.data() + digits.size();
  std::uint64_t value = ~std::uint64_t{0};  // which stays if the digits are too many
  const char* const stop = std::from_chars(digits.data(), last, value, radix).ptr;
  return !digits.empty() && stop == last ? std::optional(value) : std::nullopt;
}

int precedence_of(const Token& token) {
  static constexpr std::pair<std::string_view, int> levels[] = {
      {"*", 11}, {"/", 11}, {"%", 11}, {"+", 10}, {"-", 10}, {"<<", 9}, {">>", 9},
      {"<", 8},  {">", 8},  {"<=", 8}, {">=", 8}, {"==", 7}, {"!=", 7}, {"&", 6},
      {"^", 5},  {"|", 4},  {"&&", 3}, {"^^", 2}, {"||", 1}};
  if (token.kind != Token::punctuation) return 0;
  for (const auto& [symbol, level] : levels) {
    if (token.text == symbol) return level;
  }
  return 0;
}

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return true;
    }
  }
  return false;
}

void Lexer::skip_spaces() {
  const std::string_view text = file_->text();
  while (offset_ < text.size()) {
    const char c = text[offset_];
    if (c == ' ' || c == '\t' || c == '\v' || c == '\f') {
      ++offset_;
    } else if (c == '/' && text.substr(offset_, 2) == "//") {
      offset_ = std::min(text.find('\n', offset_), text.size());
    } else if (c == '/' && text.substr(offset_, 2) == "/*") {
      const std::size_t close = text.find("*/", offset_ + 2);
      if (close == text.npos) fail({file_, offset_}, "this comment has no end; close it with */");
      offset_ = close + 2;
    } else {
      return;
    }
  }
}

Token Lexer::next() {
  const std::uint32_t start = offset_;
  skip_spaces();
  Token token = first_token(file_->text().substr(offset_));
  token.where = {file_, offset_};
  token.follows_space = offset_ > start;
  offset_ += token.text.size();
  if (token.kind == Token::number && token.text.size() > longest_token) {
    fail(token.where, "this number is longer than the limit of {} characters", longest_token);
  }
  token.text = token.text.substr(0, longest_token);
  return token;
}

}  // namespace rc::glsl
