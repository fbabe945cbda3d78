// The text of an XYZ file: titles and perhaps a header, and then rows of cells.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "base/math.h"

namespace rc::models {

using XyzColumns = std::array<std::size_t, 3>;

// Which columns hold what.
struct XyzLayout {
  XyzColumns position{0, 1, 2};
  std::optional<XyzColumns> normal;
  std::optional<XyzColumns> color;
  float white = 1;

  bool operator==(const XyzLayout&) const = default;
};

struct XyzRow {
  static constexpr std::size_t most_cells = 32;
  static constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

  std::array<double, most_cells> cells;
  std::size_t size = 0;
  std::uint32_t numbers = 0;  // a bit for each cell that holds one, or says "nan"

  // Returns false if the line is blank, a comment or a total. A space stands for any white space.
  bool read(std::string_view line, char separator);

  bool has(const XyzColumns& columns) const {
    return (numbers >> columns[0] & numbers >> columns[1] & numbers >> columns[2] & 1) != 0;
  }
  dvec3 at(const XyzColumns& columns) const {
    const auto cell = [&](std::size_t i) { return i < size ? cells[i] : no_number; };
    return {cell(columns[0]), cell(columns[1]), cell(columns[2])};
  }
};

struct XyzTable {
  explicit XyzTable(std::string_view text);

  char separator = ' ';
  std::optional<XyzLayout> header;
  std::string_view rows;
  std::int64_t first_line = 1;  // of the rows
};

}  // namespace rc::models
