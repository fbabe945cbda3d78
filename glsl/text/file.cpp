#include "glsl/text/file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/spelling.h"
#include "base/text.h"

namespace rc::glsl {
namespace {

bool is_tail(char byte) { return (byte & 0xC0) == 0x80; }

// The place of the last item that starts at or before the offset.
template <class Items, class Start = std::identity>
std::size_t holder_of(std::uint32_t offset, const Items& items, Start start = {}) {
  return std::ranges::upper_bound(items, offset, {}, start) - items.begin() - 1;
}

// In a terminal, where Hangul, kana and Chinese characters take two cells.
std::size_t width_of(std::string_view text) {
  std::size_t cells = 0;
  for (const unsigned char byte : text) {
    if (!is_tail(static_cast<char>(byte))) cells += byte >= 0xE3 && byte <= 0xED ? 2 : 1;
  }
  return cells;
}

}  // namespace

File::File(const Source& source, bool is_users) : name_(source.name), is_users_(is_users) {
  std::string_view rest = source.text;
  if (rest.starts_with("\xFF\xFE") || rest.starts_with("\xFE\xFF")) {
    fail({}, "{}: the text is in UTF-16; save it as UTF-8", name_);
  }
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  while (rest.ends_with('\0')) rest.remove_suffix(1);
  text_.reserve(rest.size());
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (rest[i] != '\n' && rest[i] != '\r') {
      if (is_tail(rest[i])) tails_.push_back(text_.size());
      text_ += rest[i];
      continue;
    }
    if (i > 0 && rest[i - 1] == '\\') {
      text_.pop_back();
    } else {
      text_ += '\n';
    }
    if (rest.substr(i, 2) == "\r\n") ++i;
    lines_.push_back(text_.size());
  }
}

void File::renumber(std::uint32_t offset, int line, int number) {
  numberings_.push_back(
      {offset, line - static_cast<std::int64_t>(holder_of(offset, lines_)), number});
}

shader::SourceLine File::line_at(std::uint32_t offset) const {
  const std::size_t line = holder_of(offset, lines_);
  const Numbering& numbering = numberings_[holder_of(offset, numberings_, &Numbering::from)];
  const auto tails =
      std::ranges::lower_bound(tails_, offset) - std::ranges::lower_bound(tails_, lines_[line]);
  return {name_, static_cast<int>(numbering.first_line + line),
          static_cast<int>(offset - lines_[line] - tails + 1)};
}

int File::number_at(std::uint32_t offset) const {
  return numberings_[holder_of(offset, numberings_, &Numbering::from)].number;
}

std::string File::point_at(std::uint32_t offset) const {
  constexpr std::size_t reach = 100;  // a minified shader is all on one line
  const std::size_t line = holder_of(offset, lines_);
  const std::size_t line_end = line + 1 < lines_.size() ? lines_[line + 1] : text_.size();
  std::size_t first = offset - std::min<std::size_t>(reach, offset - lines_[line]);
  std::size_t end = std::min(line_end, offset + reach);
  while (first < offset && is_tail(text_[first])) ++first;
  while (end > offset && end < line_end && is_tail(text_[end])) --end;
  std::string shown = text_.substr(first, end - first);
  const std::size_t indent = width_of(std::string_view(shown).substr(0, offset - first));
  std::erase(shown, '\n');
  std::ranges::replace(shown, '\t', ' ');
  return fmt::format("{}\n{:{}}^", printable(shown), "", indent);
}

void fail_with(const Position& where, fmt::string_view format, fmt::format_args args) {
  const std::string what = printable(fmt::vformat(format, args));
  if (where.file == nullptr) throw InputError(what);
  const shader::SourceLine at = where.line();
  throw PlacedError(fmt::format("{}:{}:{}: {}\n{}", at.file, at.line, at.column, what,
                                where.file->point_at(where.offset)));
}

std::string hint_for(std::string_view unknown, std::span<const std::string_view> known) {
  std::vector<std::string_view> close;
  for (const std::string_view& name : known) {
    if (name != unknown && suggest(unknown, {&name, 1}).ends_with('?')) close.push_back(name);
  }
  return close.empty() ? "" : "; " + suggest(unknown, close);
}

}  // namespace rc::glsl
