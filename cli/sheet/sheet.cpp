#include "cli/sheet/sheet.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>

#include "base/text.h"

namespace rc::cli {
namespace {

// The commonest background, so that those pictures have no frames. White stands for transparent.
Rgba8 paper_for(const std::vector<Cell>& cells) {
  std::map<std::uint32_t, int> counts;
  Rgba8 paper(255);
  int most = 0;
  for (const Cell& cell : cells) {
    const Rgba8 color = cell.background.a == 255 ? cell.background : Rgba8(255);
    const int count = ++counts[std::bit_cast<std::uint32_t>(color)];
    if (count <= most) continue;
    most = count;
    paper = color;
  }
  return paper;
}

void paste(const Image& picture, ivec2 corner, Image& sheet) {
  for (int y = 0; y < picture.height; ++y)
    std::copy_n(&picture.at(0, y), picture.width, &sheet.at(corner.x, corner.y + y));
}

}  // namespace

Sheet compose_sheet(std::vector<Cell> cells, const Grid& grid, Lettering& lettering) {
  Sheet sheet{Image(grid.size(), paper_for(cells))};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Cell cell = std::move(cells[i]);
    const ivec2 size = cell.picture.size();
    const ivec2 corner = grid.picture_corner(i, size);
    paste(cell.picture, corner, sheet.picture);
    for (int line = 0; line < std::ssize(cell.label); ++line)
      lettering.write(cell.label[line], grid.label_line(i, line), sheet.picture);
    if (cell.background.a < 255) sheet.is_opaque = false;
    const std::string label = printable(fmt::format("{}", fmt::join(cell.label, "; ")));
    sheet.cells += fmt::format("{} {} {} {} {} {}  {}\n", corner.x, corner.y, size.x, size.y,
                               cell.scene, cell.frame, label);
    sheet.values[fmt::format("cells[{}]", i)] = value_digest(cell.scene + label);
  }
  return sheet;
}

}  // namespace rc::cli
