// Geomview's OFF. Letters before the keyword say what a vertex has: ST, C and N.
#include <algorithm>

#include "models/formats/face_list.h"
#include "models/formats/text.h"
#include "models/source.h"

namespace rc::models {
namespace {

class OffReader {
 public:
  OffReader(const FileBytes& file, const dvec3& origin, Extent& extent, Warnings& warnings)
      : origin_(origin), extent_(extent), warnings_(warnings), size_(std::ssize(file.view())) {
    std::int64_t line = 1;
    const auto read = [&](std::string_view first, std::string_view rest) {
      const std::string_view whole(first.data(), rest.empty() ? first.end() : rest.end());
      read_line(whole.substr(0, whole.find('#')));
    };
    for (const std::string_view chunk : split_into_chunks(file.view())) {
      line = for_each_statement(chunk, read, line);
      file.done_with(chunk);
    }
    if (vertex_count_ != std::ssize(vertices_.positions) || faces_left_ > 0) refuse_short_file();
  }

  std::vector<Primitive> take_primitives() {
    std::vector<Primitive> meshes;
    if (!faces_.sizes.empty()) meshes = std::move(faces_).over(std::move(vertices_));
    if (meshes.empty()) meshes.emplace_back(std::move(vertices_)).topology = Topology::points;
    meshes[0].material.reset();
    return meshes;
  }

 private:
  void read_line(std::string_view line) {
    if (vertex_count_ < 0) return read_header(line);
    if (std::ssize(vertices_.positions) < vertex_count_) return read_vertex(line);
    if (faces_left_-- > 0) read_face(line);
  }

  // The keyword may be missing, and ModelNet's files run the counts into it.
  void read_header(std::string_view line) {
    if (const std::size_t keyword = line.find("OFF"); keyword != std::string_view::npos) {
      prefix_ = line.substr(0, keyword);
      line = trimmed(line.substr(keyword + 3));
      if (prefix_.find_first_not_of("STCN") != std::string::npos || line.starts_with("BINARY")) {
        throw InputError("only text with three coordinates is read as OFF; export it as PLY");
      }
    }
    if (line.empty()) return;
    const std::int64_t vertices = to_integer(take_word(line));
    faces_left_ = to_integer(take_word(line));
    if (std::min(vertices, faces_left_) < 0 || std::max(vertices, faces_left_) > size_) {
      throw InputError(fmt::format("claims {} vertices and {} faces, more than {} bytes can hold",
                                   vertices, faces_left_, size_));
    }
    vertex_count_ = vertices;
  }

  std::span<const double> numbers_in(std::string_view text) {
    numbers_.clear();
    while (!trimmed(text).empty()) numbers_.push_back(take_number_or_nan(text));
    return numbers_;
  }

  // From 0 to 1, or in levels. Once there have been levels, "1 1 0" is nearly black, unlike "1.0 1
  // 0". A lone number is the index of a colour map.
  vec4 to_color(std::span<const double> channels, std::string_view text) {
    vec4 color(1);
    if (channels.size() < 3) return color;
    const bool in_levels = std::ranges::any_of(channels, [](double value) { return value >= 2; }) ||
                           (had_levels_ && text.find('.') == std::string_view::npos);
    had_levels_ = had_levels_ || in_levels;
    for (std::size_t i = 0; i < std::min<std::size_t>(channels.size(), 4); ++i) {
      color[static_cast<int>(i)] = channels[i] / (in_levels ? 255 : 1);
    }
    return color;
  }

  void read_vertex(std::string_view line) {
    const dvec3 position = take_vector(line, faces_left_ == 0);
    extent_.add_finite(position);
    vertices_.positions.emplace_back(position - origin_);
    if (prefix_.find('N') != std::string::npos) {
      vertices_.normals.push_back(
          {take_number_or_nan(line), take_number_or_nan(line), take_number_or_nan(line)});
    }
    std::span<const double> rest = numbers_in(line);
    if (prefix_.starts_with("ST")) {
      const std::size_t size = rest.size();
      vertices_.uvs.push_back(size >= 2 ? vec2(rest[size - 2], rest[size - 1]) : vec2(0));
      rest = rest.first(size - std::min<std::size_t>(size, 2));
    }
    if (prefix_.find('C') != std::string::npos) vertices_.colors.push_back(to_color(rest, line));
  }

  void read_face(std::string_view line) {
    const std::int64_t size = to_integer(take_word(line));
    const std::span<const double> numbers = numbers_in(line);
    if (size < 0 || size > std::ssize(numbers)) {
      throw InputError(fmt::format("the face claims {} corners, and has {}", size, numbers.size()));
    }
    if (size < 3) return void(warnings_.insert(short_faces_warning));
    for (const double corner : numbers.first(size)) {
      faces_.corners.push_back(checked_index(corner, vertex_count_));
    }
    if (std::ssize(numbers) >= size + 3) {
      set_last(faces_.colors, faces_.sizes.size(), to_color(numbers.subspan(size), line));
    }
    faces_.sizes.push_back(size);
  }

  dvec3 origin_;
  Extent& extent_;
  Warnings& warnings_;
  std::int64_t size_;
  std::string prefix_;
  std::int64_t vertex_count_ = -1;
  std::int64_t faces_left_ = 0;
  bool had_levels_ = false;
  std::vector<double> numbers_;
  Primitive vertices_;
  FaceList faces_;
};

}  // namespace

ModelSource read_off(FileBytes bytes, const Reading& reading) {
  bytes = to_utf8(std::move(bytes));
  return read_only_mesh([&](const dvec3& origin, Extent& extent) {
    return OffReader(bytes, origin, extent, reading.warnings).take_primitives();
  });
}

}  // namespace rc::models
