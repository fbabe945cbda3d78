#include "base/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

#include "base/text.h"

namespace rc {
namespace {

// Levenshtein's distance, blind to case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[j - 1]));
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + !same}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view unknown, std::span<const std::string_view> valid) {
  if (valid.empty()) return "there are none to choose from";
  constexpr std::size_t longest = 64;  // the distance is quadratic in what a user typed
  const auto distance = [&](std::string_view name) {
    return edit_distance(unknown.substr(0, longest), name.substr(0, longest));
  };
  const std::string_view nearest = *std::ranges::min_element(valid, {}, distance);
  std::string question = fmt::format("did you mean \"{}\"?", nearest);
  const bool is_close = distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 3);
  if (is_close || valid.size() > 40) return question;
  return fmt::format("{} The choices are {}", question, fmt::join(valid, ", "));
}

}  // namespace rc
