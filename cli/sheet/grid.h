// Where a sheet's pictures and labels go. No font has a say in it.
#pragma once

#include <cstddef>
#include <optional>

#include "base/math.h"

namespace rc::cli {

struct GridContent {
  std::size_t pictures = 0;
  ivec2 largest{1};  // of their widths, and of their heights
  int label_lines = 1;
};

struct LabelLine {
  ivec2 corner{0};
  ivec2 size{0};
  int font_size = 0;  // in pixels
};

// Cells of one size, in reading order. Each has room for a picture, and for its label below.
class Grid {
 public:
  // `group` cells belong side by side, and get a row if the sheet has room for that. Throws a
  // BatchError if it has no room for the content at all, or none in the given `columns`.
  Grid(const GridContent& content, int longest_side, std::optional<int> columns,
       std::optional<std::size_t> group = std::nullopt);

  static void require_room(const GridContent& content, int longest_side,
                           std::optional<int> columns) {
    [[maybe_unused]] const Grid grid(content, longest_side, columns);
  }

  int columns() const { return shape_.x; }
  ivec2 size() const { return shape_ * pitch_ + gap_; }

  // The top left corner of a picture of this size.
  ivec2 picture_corner(std::size_t cell, ivec2 picture) const;
  LabelLine label_line(std::size_t cell, int line) const;

 private:
  ivec2 corner_of(std::size_t cell) const;

  ivec2 room_;  // for a picture
  int font_size_;
  int line_height_;
  int gap_;
  ivec2 pitch_;
  ivec2 shape_{0};  // columns and rows
};

}  // namespace rc::cli
