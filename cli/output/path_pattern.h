#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rc::cli {

inline constexpr std::string_view values_placeholder = "{values}";

// An output's path for one input, with a gap for the frame's number.
class PathPattern {
 public:
  // The words go in place of {name}, {file} and {values}, and stay text whatever they hold. The gap
  // is the last run of # in the pattern's own file name.
  PathPattern(const std::filesystem::path& pattern, std::string_view name, std::string_view file,
              std::string_view values = values_placeholder);

  bool has_frame_number() const { return digits_ > 0; }
  std::filesystem::path of_frame(int frame) const;

  // The frame for which of_frame() gives this very path.
  std::optional<int> frame_of(const std::filesystem::path& path) const;

  // How every frame's path begins.
  const std::string& start() const { return before_; }

  // With # for the number.
  std::filesystem::path text() const;

 private:
  std::string before_;
  std::size_t digits_ = 0;
  std::string after_;
};

std::string expand_names(std::string_view pattern, std::string_view name, std::string_view file,
                         std::string_view values = values_placeholder);

}  // namespace rc::cli
