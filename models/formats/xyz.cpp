// A cloud as text: a point on each line, with spaces, commas or semicolons between its numbers. The
// format has no specification, so what follows x, y and z is told by its values.
#include <algorithm>
#include <array>

#include "models/formats/text.h"
#include "models/parallel.h"
#include "models/source.h"

namespace rc::models {
namespace {

// The first column of each.
struct XyzLayout {
  std::optional<std::size_t> normal;
  std::optional<std::size_t> color;
  float white = 1;
};

struct XyzRow {
  std::array<double, 12> numbers{};
  std::size_t size = 0;

  dvec3 at(std::size_t first) const {
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
  }
};

// Calls visit(row) for each point. Before the first of the file, lines may be titles or a count.
template <class Visit>
std::int64_t for_each_point(std::string_view text, bool starts_file, std::int64_t number,
                            Visit visit) {
  std::string spaced;
  if (text.find(',') != text.npos || text.find(';') != text.npos) {
    // Between semicolons, a comma is a decimal one.
    const char comma = text.find(';') != text.npos ? '.' : ' ';
    spaced = text;
    for (char& c : spaced) c = c == ';' ? ' ' : c == ',' ? comma : c;
    text = spaced;
  }
  for (; !text.empty(); ++number) {
    std::string_view line = trimmed(take_line(text));
    if (line.empty() || line[0] == '#' || line[0] == '/') continue;
    XyzRow row;
    while (!line.empty() && row.size < row.numbers.size()) {
      row.numbers[row.size++] = take_number_or_nan(line);
    }
    if (row.size >= 3 && is_finite(vec3(row.at(0)))) {
      starts_file = false;
      visit(row);
    } else if (!starts_file || number > 32) {
      throw InputError(fmt::format("line {}: a point needs three finite numbers", number));
    }
  }
  return number;
}

// Normals are unit vectors, and colours are not negative. A seventh number is an intensity.
XyzLayout layout_of(std::string_view first_chunk) {
  std::vector<XyzRow> rows;
  for_each_point(first_chunk, true, 1, [&](const XyzRow& row) { rows.push_back(row); });
  const auto all_are = [&](std::size_t first, auto holds) {
    return std::ranges::all_of(
        rows, [&](const XyzRow& row) { return first + 3 <= row.size && holds(row.at(first)); });
  };
  const auto is_unit = [](const dvec3& v) {
    return v == dvec3(0) || std::abs(glm::length(v) - 1) < 0.02;
  };
  const auto is_share = [](const dvec3& v) { return glm::clamp(v, 0.0, 1.0) == v; };
  const auto is_level = [](const dvec3& v) { return glm::clamp(glm::floor(v), 0.0, 255.0) == v; };
  XyzLayout layout;
  const std::size_t size = rows.empty() ? 0 : rows[0].size;
  const bool ends_with_alpha =
      size == 7 && all_are(3, is_level) && all_are(4, [](const dvec3& v) { return v.z == 255; });
  for (std::size_t first = size % 3 == 1 && !ends_with_alpha ? 4 : 3; first + 3 <= size;
       first += 3) {
    if (!layout.normal && all_are(first, is_unit)) {
      layout.normal = first;
    } else if (!layout.color && (all_are(first, is_share) || all_are(first, is_level))) {
      layout.color = first;
      layout.white = all_are(first, is_share) ? 1 : 255;
    }
  }
  return layout;
}

// A few chunks are read at a time, so that the cloud is never held twice.
Primitive read_points(const FileBytes& file, const dvec3& origin, Extent& extent) {
  const std::vector<std::string_view> chunks = split_into_chunks(file.view());
  Primitive cloud{{.topology = Topology::points}};
  if (chunks.empty()) return cloud;
  const XyzLayout layout = layout_of(chunks[0]);
  std::vector<std::int64_t> lines{1};
  for (const std::string_view chunk : chunks) {
    lines.push_back(lines.back() + std::ranges::count(chunk, '\n'));
    file.done_with(chunk);
  }
  const auto most = static_cast<std::size_t>(std::min(lines.back(), limits::triangles));
  reserve_large(cloud.positions, most);
  reserve_large(cloud.normals, layout.normal ? most : 0);
  reserve_large(cloud.colors, layout.color ? most : 0);
  constexpr std::size_t batch = 16;
  for (std::size_t first = 0; first < chunks.size(); first += batch) {
    std::vector<std::pair<MeshData, Extent>> pieces(std::min(batch, chunks.size() - first));
    side_by_side(pieces.size(), [&](std::size_t i) {
      MeshData points;
      Extent own;
      for_each_point(chunks[first + i], first + i == 0, lines[first + i], [&](const XyzRow& row) {
        own.add(row.at(0));
        points.positions.emplace_back(row.at(0) - origin);
        if (layout.normal) points.normals.emplace_back(row.at(*layout.normal));
        if (layout.color) points.colors.emplace_back(vec3(row.at(*layout.color)) / layout.white, 1);
      });
      pieces[i] = {std::move(points), own};
      file.done_with(chunks[first + i]);
    });
    const auto append = [](auto& all, const auto& more) {
      all.insert(all.end(), more.begin(), more.end());
    };
    for (const auto& [points, own] : pieces) {
      extent.add(own);
      append(cloud.positions, points.positions);
      append(cloud.normals, points.normals);
      append(cloud.colors, points.colors);
    }
    check_element_count(std::ssize(cloud.positions));
  }
  return cloud;
}

}  // namespace

ModelSource read_xyz(FileBytes bytes, const Reading& /*reading*/) {
  bytes = to_utf8(std::move(bytes));
  return read_only_mesh([&](const dvec3& origin, Extent& extent) {
    std::vector<Primitive> meshes;
    meshes.push_back(read_points(bytes, origin, extent));
    return meshes;
  });
}

}  // namespace rc::models
