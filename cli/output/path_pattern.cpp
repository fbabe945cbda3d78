#include "cli/output/path_pattern.h"

#include <fmt/format.h>

#include <charconv>

namespace rc::cli {

PathPattern::PathPattern(const std::filesystem::path& pattern, std::string_view name,
                         std::string_view file) {
  const std::string_view text = pattern.native();
  std::size_t first = text.size();
  if (pattern.filename().native().find('#') != std::string::npos) {
    const std::size_t last = text.rfind('#');
    first = text.find_last_not_of('#', last) + 1;  // npos wraps to 0
    digits_ = last + 1 - first;
  }
  before_ = expand_names(text.substr(0, first), name, file);
  after_ = expand_names(text.substr(first + digits_), name, file);
}

std::filesystem::path PathPattern::of_frame(int frame) const {
  return has_frame_number() ? fmt::format("{}{:0{}}{}", before_, frame, digits_, after_) : before_;
}

std::optional<int> PathPattern::frame_of(const std::filesystem::path& path) const {
  const std::string& text = path.native();
  if (!has_frame_number() || text.size() <= before_.size() + after_.size()) return std::nullopt;
  int frame = -1;
  std::from_chars(&text[before_.size()], &text[text.size() - after_.size()], frame);
  return frame >= 0 && of_frame(frame).native() == text ? std::optional(frame) : std::nullopt;
}

std::filesystem::path PathPattern::text() const {
  return before_ + std::string(digits_, '#') + after_;
}

std::string expand_names(std::string_view pattern, std::string_view name, std::string_view file) {
  constexpr std::size_t length = std::string_view("{name}").size();
  std::string result;
  while (!pattern.empty()) {
    const std::string_view next = pattern.substr(0, length);
    const bool is_placeholder = next == "{name}" || next == "{file}";
    result += !is_placeholder ? next.substr(0, 1) : next == "{name}" ? name : file;
    pattern.remove_prefix(is_placeholder ? length : 1);
  }
  return result;
}

}  // namespace rc::cli
