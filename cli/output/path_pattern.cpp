#include "cli/output/path_pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

namespace rc::cli {

PathPattern::PathPattern(const std::filesystem::path& pattern, std::string_view name,
                         std::string_view file, std::string_view values) {
  const std::string_view text = pattern.native();
  std::size_t first = text.size();
  if (pattern.filename().native().find('#') != std::string::npos) {
    const std::size_t last = text.rfind('#');
    first = text.find_last_not_of('#', last) + 1;  // npos wraps to 0
    digits_ = last + 1 - first;
  }
  before_ = expand_names(text.substr(0, first), name, file, values);
  after_ = expand_names(text.substr(first + digits_), name, file, values);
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

std::string expand_names(std::string_view pattern, std::string_view name, std::string_view file,
                         std::string_view values) {
  const std::pair<std::string_view, std::string_view> words[] = {
      {"{name}", name}, {"{file}", file}, {values_placeholder, values}};
  std::string result;
  while (!pattern.empty()) {
    const auto* word = std::ranges::find_if(
        words, [&](const auto& candidate) { return pattern.starts_with(candidate.first); });
    const bool is_placeholder = word != std::end(words);
    result += is_placeholder ? word->second : pattern.substr(0, 1);
    pattern.remove_prefix(is_placeholder ? word->first.size() : 1);
  }
  return result;
}

}  // namespace rc::cli
