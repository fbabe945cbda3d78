#include "cli/sheet/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/text.h"
#include "cli/failure.h"

namespace rc::cli {
namespace {

constexpr int narrowest_label = 128;

std::int64_t divide_up(std::int64_t count, std::int64_t by) { return (count + by - 1) / by; }

// As many as there are rows, or up to four times as many if that leaves no cell empty.
std::int64_t balanced_columns(std::int64_t count) {
  const auto square = static_cast<std::int64_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  for (std::int64_t columns = square; columns * columns <= 4 * count; ++columns) {
    if (count % columns == 0) return columns;
  }
  return square;
}

}  // namespace

Grid::Grid(const GridContent& content, int longest_side, std::optional<int> columns,
           std::optional<std::size_t> group)
    : room_(std::max(content.largest.x, narrowest_label), content.largest.y),
      font_size_(10 + room_.x / 48),
      line_height_(font_size_ * 3 / 2),
      gap_(font_size_ / 2),
      pitch_(room_ + ivec2(0, content.label_lines * line_height_) + gap_) {
  const auto count = static_cast<std::int64_t>(content.pictures);
  const ivec2 most = (longest_side - gap_) / pitch_;
  const auto fits = [&](std::int64_t across) {
    return across > 0 && across <= most.x && divide_up(count, across) <= most.y;
  };
  const std::int64_t widest = std::min<std::int64_t>(count, columns.value_or(most.x));
  if (!fits(widest)) {
    throw BatchError(fmt::format(
        "--sheet: {} of {}x{} won't fit{} within the limit of {} pixels a side; choose a smaller "
        "--size, or fewer pictures",
        counted(count, "picture"), content.largest.x, content.largest.y,
        columns ? " in " + counted(*columns, "column") : "", longest_side));
  }
  std::int64_t across = std::clamp(balanced_columns(count), divide_up(count, most.y), widest);
  if (group && fits(static_cast<std::int64_t>(*group))) across = static_cast<std::int64_t>(*group);
  if (columns) across = widest;
  shape_ = ivec2(across, divide_up(count, across));
}

ivec2 Grid::corner_of(std::size_t cell) const {
  return ivec2(cell % shape_.x, cell / shape_.x) * pitch_ + gap_;
}

// A smaller one stands on its label.
ivec2 Grid::picture_corner(std::size_t cell, ivec2 picture) const {
  return corner_of(cell) + (room_ - picture) / ivec2(2, 1);
}

LabelLine Grid::label_line(std::size_t cell, int line) const {
  return {corner_of(cell) + ivec2(0, room_.y + line * line_height_),
          {room_.x, line_height_},
          font_size_};
}

}  // namespace rc::cli
