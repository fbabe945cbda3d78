// A cloud as text, with a point on each line. The format has no specification, so unless a header
// names the columns, what follows x, y and z is told by its values.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "models/formats/text.h"
#include "models/formats/xyz_table.h"
#include "models/parallel.h"
#include "models/source.h"

namespace rc::models {
namespace {

XyzColumns three_from(std::size_t first) { return {first, first + 1, first + 2}; }

// What is known of the columns after some rows. The masks have a bit for each column.
struct XyzEvidence {
  std::uint32_t numbers = 0;
  std::uint32_t fractions = 0;
  std::uint32_t no_normals = 0;  // for the three that start there
  std::array<double, XyzRow::most_cells> lowest;
  std::array<double, XyzRow::most_cells> highest;
  std::array<std::int64_t, XyzRow::most_cells + 1> line_of_size{};  // the first; 0 if there is none
  std::int64_t rows = 0;

  XyzEvidence() {
    lowest.fill(std::numeric_limits<double>::infinity());
    highest.fill(0);
  }

  void add(const XyzRow& row, std::int64_t line) {
    ++rows;
    numbers |= row.numbers;
    if (line_of_size[row.size] == 0) line_of_size[row.size] = line;
    for (std::size_t i = 0; i < row.size; ++i) {
      const double value = row.cells[i];
      if (!std::isfinite(value)) continue;
      lowest[i] = std::min(lowest[i], value);
      highest[i] = std::max(highest[i], value);
      if ((fractions >> i & 1) == 0 && value != std::floor(value)) fractions |= 1U << i;
      if (i < 3 || (no_normals >> i & 1) != 0) continue;
      const double length = glm::length(row.at(three_from(i)));
      if (length > 0 && std::abs(length - 1) > 0.02) no_normals |= 1U << i;
    }
  }

  // Of later rows.
  void add(const XyzEvidence& other) {
    rows += other.rows;
    numbers |= other.numbers;
    fractions |= other.fractions;
    no_normals |= other.no_normals;
    for (std::size_t i = 0; i < XyzRow::most_cells; ++i) {
      lowest[i] = std::min(lowest[i], other.lowest[i]);
      highest[i] = std::max(highest[i], other.highest[i]);
      if (line_of_size[i + 1] == 0) line_of_size[i + 1] = other.line_of_size[i + 1];
    }
  }

  std::size_t width() const { return std::bit_width(numbers); }
  double highest_of(const XyzColumns& c) const {
    return std::max({highest[c[0]], highest[c[1]], highest[c[2]]});
  }
};

// Normals are unit vectors, and colours are shares or levels. A lone number comes first, as an
// intensity, unless it is an alpha.
XyzLayout layout_by_values(const XyzEvidence& seen) {
  XyzLayout layout;
  const std::size_t width = seen.width();
  const bool ends_with_alpha = width == 7 && seen.lowest[6] == 255;
  for (std::size_t i = width % 3 == 1 && !ends_with_alpha ? 4 : 3; i + 3 <= width; i += 3) {
    const double lowest = std::min({seen.lowest[i], seen.lowest[i + 1], seen.lowest[i + 2]});
    const double highest = seen.highest_of(three_from(i));
    if (!layout.normal && (seen.no_normals >> i & 1) == 0) {
      layout.normal = three_from(i);
    } else if (!layout.color && lowest >= 0 &&
               highest <= ((seen.fractions >> i & 7) != 0 ? 1 : 255)) {
      layout.color = three_from(i);
    }
  }
  return layout;
}

XyzLayout layout_of(const XyzTable& table, const XyzEvidence& seen) {
  XyzLayout layout = table.header ? *table.header : layout_by_values(seen);
  if (layout.color) layout.white = white_level(seen.highest_of(*layout.color));
  return layout;
}

// Refuses what could be read in two ways.
void check_columns(const XyzTable& table, const XyzEvidence& seen) {
  const std::size_t width = seen.width();
  const std::size_t bare = table.header ? std::ranges::max(table.header->position) + 1 : 3;
  for (std::size_t size = 0; size < width; ++size) {
    if (seen.line_of_size[size] == 0 || (size == bare && size + 3 <= width)) continue;
    throw InputError(
        fmt::format("line {}: has {} values where other lines have {}; fill in the rest",
                    seen.line_of_size[size], size, width));
  }
  const bool counts_rows = seen.rows >= 3 && (seen.fractions & 1) == 0 &&
                           seen.highest[0] - seen.lowest[0] == static_cast<double>(seen.rows - 1);
  if (!table.header && width % 3 == 1 && counts_rows && (seen.fractions & 8) != 0) {
    throw InputError(fmt::format(
        "line {}: the first column may be x, or may number the points; put a line above it that "
        "names all the columns, such as \"id x y z\"",
        table.first_line));
  }
}

struct XyzPiece {
  MeshData points;
  Extent extent;
  XyzEvidence seen;
};

XyzPiece read_piece(std::string_view text, std::int64_t number, char separator,
                    const XyzLayout& layout, const dvec3& origin) {
  XyzPiece piece;
  for (XyzRow row; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (!row.read(line, separator)) continue;
    if (!row.has(layout.position)) {
      throw InputError(
          fmt::format("line {}: a point needs three numbers, and this is \"{}\"; correct it, or "
                      "name the columns x, y and z in a first line",
                      number, printable(line.substr(0, 60))));
    }
    piece.seen.add(row, number);
    piece.extent.add_finite(row.at(layout.position));
    piece.points.positions.emplace_back(row.at(layout.position) - origin);
    if (layout.normal) piece.points.normals.emplace_back(row.at(*layout.normal));
    if (layout.color)
      piece.points.colors.emplace_back(vec3(row.at(*layout.color)) / layout.white, 1);
  }
  return piece;
}

// A few chunks are read at a time, so that the cloud is never held twice. `seen` chooses the
// layout, and is then of the whole file.
Primitive read_points(const FileBytes& file, const XyzTable& table, XyzEvidence& seen,
                      const dvec3& origin, Extent& extent) {
  const XyzLayout layout = layout_of(table, std::exchange(seen, {}));
  const std::vector<std::string_view> chunks = split_into_chunks(table.rows);
  std::vector<std::int64_t> lines{table.first_line};
  for (const std::string_view chunk : chunks) {
    lines.push_back(lines.back() + std::ranges::count(chunk, '\n'));
    file.done_with(chunk);
  }
  Primitive cloud{{.topology = Topology::points}};
  const auto most = static_cast<std::size_t>(std::min(lines.back(), limits::triangles));
  reserve_large(cloud.positions, most);
  reserve_large(cloud.normals, layout.normal ? most : 0);
  reserve_large(cloud.colors, layout.color ? most : 0);
  constexpr std::size_t batch = 16;
  for (std::size_t first = 0; first < chunks.size(); first += batch) {
    std::vector<XyzPiece> pieces(std::min(batch, chunks.size() - first));
    side_by_side(pieces.size(), [&](std::size_t i) {
      pieces[i] = read_piece(chunks[first + i], lines[first + i], table.separator, layout, origin);
      file.done_with(chunks[first + i]);
    });
    const auto append = [](auto& all, const auto& more) {
      all.insert(all.end(), more.begin(), more.end());
    };
    for (const XyzPiece& piece : pieces) {
      extent.add(piece.extent);
      seen.add(piece.seen);
      append(cloud.positions, piece.points.positions);
      append(cloud.normals, piece.points.normals);
      append(cloud.colors, piece.points.colors);
    }
    check_element_count(std::ssize(cloud.positions));
  }
  check_columns(table, seen);
  return cloud;
}

}  // namespace

// The first lines suggest a layout. If the whole file shows another, it is read again.
ModelSource read_xyz(FileBytes bytes, const Reading& /*reading*/) {
  bytes = to_utf8(std::move(bytes));
  const XyzTable table(bytes.view());
  const std::string_view start = table.rows.substr(0, table.rows.find('\n', 1 << 16));
  XyzEvidence seen = read_piece(start, table.first_line, table.separator,
                                table.header.value_or(XyzLayout()), dvec3(0))
                         .seen;
  return read_only_mesh([&](const dvec3& origin, Extent& extent) {
    std::vector<Primitive> meshes;
    for (std::optional<XyzLayout> used; used != layout_of(table, seen);) {
      used = layout_of(table, seen);
      meshes.clear();
      meshes.push_back(read_points(bytes, table, seen, origin, extent));
    }
    return meshes;
  });
}

}  // namespace rc::models
