#include "models/formats/xyz_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <vector>

#include "base/text.h"
#include "models/formats/text.h"

namespace rc::models {
namespace {

constexpr int most_titles = 32;

std::string_view take_cell(std::string_view& line, char separator) {
  std::size_t size = 0;
  for (bool is_quoted = false; size < line.size(); ++size) {
    if (line[size] == '"') is_quoted = !is_quoted;
    if (!is_quoted && (separator == ' ' ? is_space(line[size]) : line[size] == separator)) break;
  }
  const std::string_view cell = line.substr(0, size);
  line.remove_prefix(std::min(size + 1, line.size()));
  if (separator == ' ') skip_spaces(line);
  return trimmed(unquoted(trimmed(cell)));
}

// A spreadsheet's "#N/A", "#REF!" and "#NAME?" are cells.
bool is_comment(std::string_view rest, char separator) {
  if (rest[0] != '#') return rest[0] == '/';
  const std::string_view cell = take_cell(rest, separator);
  return cell.find(' ') != cell.npos ||
         !(cell == "#N/A" || cell.ends_with('!') || cell.ends_with('?'));
}

// A spreadsheet's row that has such a label sums up the others.
bool is_summary(std::string_view label) {
  constexpr auto labels = std::to_array<std::string_view>(
      {"total", "totals", "subtotal", "grand total", "sum", "average", "mean"});
  if (label.ends_with(':')) label.remove_suffix(1);
  return std::ranges::count(labels, lower_case(label)) > 0;
}

// The one that gives the most of the first lines three numbers in a row.
char separator_of(std::string_view text) {
  const auto points_with = [&](char separator) {
    int points = 0;
    std::string_view rest = text;
    XyzRow row;
    for (int i = 0; i < 200; ++i) {
      if (row.read(take_line(rest), separator) &&
          (row.numbers & row.numbers >> 1 & row.numbers >> 2) != 0)
        ++points;
    }
    return points;
  };
  constexpr std::array separators{';', ',', '|', '\t', ' '};
  return *std::ranges::max_element(separators, {}, points_with);
}

// Names may have units, as in "X (m)" and "x_m", and the line may be a comment, as in "//X,Y,Z".
std::optional<XyzLayout> header_of(std::string_view line, char separator, std::size_t cells) {
  const bool is_remark = line.find_first_of("#/%") == 0;
  line.remove_prefix(std::min(line.find_first_not_of("#/% "), line.size()));
  std::vector<std::string> names;
  while (!line.empty() && names.size() < XyzRow::most_cells) {
    const std::string name = lower_case(take_cell(line, separator));
    if (name.starts_with('(') || name.starts_with('[')) continue;
    names.push_back(name.substr(0, name.starts_with("normal") ? 8 : name.find_first_of(" ([_/")));
  }
  using Names = std::array<std::string_view, 3>;
  const auto find = [&](std::initializer_list<Names> spellings) -> std::optional<XyzColumns> {
    for (const Names& wanted : spellings) {
      XyzColumns columns;
      for (int i = 0; i < 3; ++i) columns[i] = std::ranges::find(names, wanted[i]) - names.begin();
      if (std::ranges::max(columns) < names.size()) return columns;
    }
    return std::nullopt;
  };
  const auto position = find({{"x", "y", "z"}, {"easting", "northing", "elevation"}});
  if (!position || std::ranges::max(*position) >= cells) return std::nullopt;
  // "x y z" may be followed by unnamed colours, and a comment may have other words before its
  // names.
  const bool says_little =
      *position == XyzLayout().position ? names.size() < cells : is_remark && names.size() != cells;
  if (says_little) return std::nullopt;
  return XyzLayout{*position, find({{"nx", "ny", "nz"}, {"normal_x", "normal_y", "normal_z"}}),
                   find({{"r", "g", "b"}, {"red", "green", "blue"}, {"rf", "gf", "bf"}})};
}

}  // namespace

bool XyzRow::read(std::string_view line, char separator) {
  // A tab at the start may be an empty cell.
  while (!line.empty() && is_space(line[0]) && (line[0] != '\t' || separator != '\t'))
    line.remove_prefix(1);
  const std::string_view whole = line;
  size = numbers = 0;
  bool is_blank = true;
  while (!line.empty() && size < most_cells && !is_comment(line, separator)) {
    // Most cells are a number and no more.
    if (std::string_view rest = line;
        take_number(rest, cells[size], separator) && (rest.empty() || rest[0] == separator)) {
      line = rest.substr(rest.empty() ? 0 : 1);
      if (separator == ' ') skip_spaces(line);
      numbers |= 1U << size++;
      is_blank = false;
      continue;
    }
    const std::string_view cell = take_cell(line, separator);
    std::optional<double> number = as_number(cell);
    // In a line without points, a comma within a cell is a decimal one.
    if (!number && cell.find(',') != cell.npos && whole.find('.') == whole.npos) {
      std::string with_point(cell);
      with_point[cell.find(',')] = '.';
      number = as_number(with_point);
    }
    if (!number && numbers == 0 && is_summary(cell)) return false;
    if (number) numbers |= 1U << size;
    cells[size++] = number.value_or(no_number);
    is_blank = is_blank && cell.empty();
  }
  if (separator != ' ' && whole.ends_with(separator) && size < most_cells)
    cells[size++] = no_number;
  return !is_blank;
}

XyzTable::XyzTable(std::string_view text) : separator(separator_of(text)), rows(text) {
  std::vector<std::string_view> titles;
  XyzRow row;
  for (int unread = 0; !text.empty() && unread <= most_titles; rows = text, ++first_line) {
    const std::string_view line = take_line(text);
    if (row.read(line, separator)) {
      for (std::size_t i = titles.size(); row.numbers != 0 && !header && i-- > 0;) {
        header = header_of(titles[i], separator, row.size);
      }
      // A first row with one bad cell is a fault, and no title.
      if (header || (row.size >= 3 && std::popcount(row.numbers & 7) >= 2)) return;
      ++unread;
    }
    titles.push_back(line);
  }
}

}  // namespace rc::models
