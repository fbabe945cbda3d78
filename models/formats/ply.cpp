// Stanford PLY: a mesh, its edges, or a cloud of points.
#include <algorithm>
#include <array>

#include "models/formats/face_list.h"
#include "models/formats/ply_file.h"
#include "models/formats/text.h"
#include "models/source.h"

namespace rc::models {
namespace {

std::string_view usual_name(std::string_view name) {
  for (const std::string_view prefix : {"diffuse_", "texture_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  constexpr std::array<std::array<std::string_view, 2>, 9> synonyms{
      {{"u", "s"},
       {"v", "t"},
       {"r", "red"},
       {"g", "green"},
       {"b", "blue"},
       {"normal_x", "nx"},
       {"normal_y", "ny"},
       {"normal_z", "nz"},
       {"vertex_index", "vertex_indices"}}};
  for (const auto& [other, usual] : synonyms) {
    if (name == other) return usual;
  }
  return name;
}

std::optional<std::size_t> column_of(const PlyElement& element, std::string_view name,
                                     bool is_list) {
  for (std::size_t i = element.properties.size(); i-- > 0;) {
    const PlyProperty& property = element.properties[i];
    if (usual_name(property.name) == name && (property.count_type != nullptr) == is_list) return i;
  }
  return std::nullopt;
}

// Some properties of an element that go together. Those that it lacks are 0.
template <int n>
class PlyColumns {
 public:
  PlyColumns(const PlyElement& element, const std::array<std::string_view, n>& names) {
    for (int i = 0; i < n; ++i) {
      columns_[i] = column_of(element, names[i], false);
      if (columns_[i]) types[i] = element.properties[*columns_[i]].type;
      is_present_ = is_present_ || columns_[i];
    }
  }

  explicit operator bool() const { return is_present_; }

  glm::vec<n, double> of(const PlyRow& row) const {
    glm::vec<n, double> values(0);
    for (int i = 0; i < n; ++i) {
      if (columns_[i]) values[i] = row.numbers[*columns_[i]];
    }
    return values;
  }

  std::array<const PlyType*, n> types{};

 private:
  std::array<std::optional<std::size_t>, n> columns_;
  bool is_present_ = false;
};

// A colour's type doesn't tell its scale: floats may run to 255, and so may 16-bit numbers. So the
// colours are read as they are, and scaled once the highest is known.
class PlyColors {
 public:
  explicit PlyColors(const PlyElement& element)
      : columns_(element, {"red", "green", "blue", "alpha"}) {}

  explicit operator bool() const { return static_cast<bool>(columns_); }

  vec4 read(const PlyRow& row) {
    const vec4 color = columns_.of(row);
    if (is_finite(color)) highest_ = glm::max(highest_, color);
    return color;
  }

  // Returns the function that scales what was read. Some scanners leave every alpha at 0.
  auto scaler() const {
    vec4 white(1);
    vec4 lacking(0);
    for (int i = 0; i < 4; ++i) {
      const PlyType* type = columns_.types[i];
      const float highest = i == 3 ? highest_.a : std::max({highest_.r, highest_.g, highest_.b});
      if (type == nullptr || (i == 3 && highest == 0)) {
        lacking[i] = 1;
      } else {
        white[i] = std::min<double>(white_level(std::max(highest, type->is_whole ? 255.0F : 0)),
                                    type->highest);
      }
    }
    return [=](vec4& color) { color = color / white + lacking; };
  }

 private:
  PlyColumns<4> columns_;
  vec4 highest_{0};
};

// A Gaussian splat has spherical harmonics, of which the first is the constant 1 / (2 sqrt(pi)).
vec4 splat_color(const dvec3& first_coefficients) {
  return {glm::clamp(0.5 + 0.28209479177387814 * first_coefficients, 0.0, 1.0), 1};
}

class PlyReader {
 public:
  PlyReader(PlyFile file, const dvec3& origin, Extent& extent, Warnings& warnings)
      : file_(std::move(file)), origin_(origin), extent_(extent), warnings_(warnings) {
    for (const PlyElement& element : file_.elements()) {
      if (element.name == "vertex") vertex_count_ += element.count;
      if (element.name == "vertex" || element.name == "face") check_element_count(element.count);
    }
    for (const PlyElement& element : file_.elements()) {
      if (element.name == "vertex") {
        read_vertices(element);
      } else if (element.name == "face" || element.name == "tristrips") {
        read_faces(element);
      } else {
        read_edges(element);
      }
    }
    file_.check_end();
  }

  std::vector<Primitive> take_primitives() {
    for (const Indices* used : {&faces_.corners, &edges_}) {
      for (std::size_t i = 0; has_nan_ && i < used->size(); ++i) {
        if (is_finite(vertices_.positions[(*used)[i]])) continue;
        throw InputError(fmt::format("vertex {}: its position is not finite", (*used)[i]));
      }
    }
    Primitive lines;
    if (!edges_.empty()) {
      lines = vertices_;
      lines.topology = Topology::lines;
      lines.indices = std::move(edges_);
      drop_unused_vertices(lines);
    }
    std::vector<Primitive> meshes;
    if (!faces_.sizes.empty()) meshes = std::move(faces_).over(std::move(vertices_));
    if (!lines.indices.empty()) meshes.push_back(std::move(lines));
    if (meshes.empty()) meshes.emplace_back(std::move(vertices_)).topology = Topology::points;
    return meshes;
  }

 private:
  template <class Visit>
  void for_each_row(const PlyElement& element, Visit visit) {
    PlyRow row;
    std::int64_t i = 0;
    try {
      for (; i < element.count && !element.properties.empty(); ++i) {
        file_.read(element, row);
        visit(row);
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} {}: {}", element.name, i, error.what()));
    }
  }

  void read_vertices(const PlyElement& element) {
    const PlyColumns<3> position(element, {"x", "y", "z"});
    const PlyColumns<3> normal(element, {"nx", "ny", "nz"});
    const PlyColumns<2> uv(element, {"s", "t"});
    const PlyColumns<3> splat(element, {"f_dc_0", "f_dc_1", "f_dc_2"});
    const auto opacity =
        splat && file_.elements().size() == 1 ? column_of(element, "opacity", false) : std::nullopt;
    PlyColors color(element);
    if (splat) warnings_.insert("its Gaussian splats are drawn as points");
    if (element.count != vertex_count_ || (element.count > 0 && !position)) {
      throw InputError("the header must have one element \"vertex\", with x, y and z");
    }
    reserve_large(vertices_.positions, element.count);
    reserve_large(vertices_.normals, normal ? element.count : 0);
    reserve_large(vertices_.uvs, uv ? element.count : 0);
    reserve_large(vertices_.colors, color || splat ? element.count : 0);
    for_each_row(element, [&](const PlyRow& row) {
      if (opacity && row.numbers[*opacity] < -3) return;  // the logit of 5%: haze, not a surface
      const dvec3 point = position.of(row);
      if (!extent_.add_finite(point)) accept_nan(row);
      vertices_.positions.emplace_back(point - origin_);
      if (normal) vertices_.normals.emplace_back(normal.of(row));
      if (uv) vertices_.uvs.emplace_back(uv.of(row));
      if (color || splat)
        vertices_.colors.push_back(color ? color.read(row) : splat_color(splat.of(row)));
    });
    if (color) std::ranges::for_each(vertices_.colors, color.scaler());
  }

  // A depth camera writes "nan" where it saw nothing, but a word that is no number is a fault.
  void accept_nan(const PlyRow& row) {
    has_nan_ = true;
    for (std::string_view text = row.text; !text.empty();) {
      const std::string_view word = take_word(text);
      if (!as_number(word) && word.find(".#") == word.npos) to_number(word);  // as in "1.#QNAN"
    }
  }

  void read_faces(const PlyElement& element) {
    const auto corners = column_of(element, "vertex_indices", true);
    const auto uvs = column_of(element, "texcoord", true);
    const auto texture = column_of(element, "texnumber", false);
    PlyColors color(element);
    if (!corners && element.count > 0)
      throw InputError("its faces have no list \"vertex_indices\"");
    const bool is_strip = element.name == "tristrips";
    const std::size_t first_color = faces_.colors.size();
    reserve_large(faces_.corners, faces_.corners.size() + 3 * element.count);
    for_each_row(element, [&](const PlyRow& row) {
      if (is_strip) return add_strips(row.lists[*corners]);
      const std::size_t face = faces_.sizes.size();
      const std::size_t first = faces_.corners.size();
      if (!add_face(row.lists[*corners])) return;
      if (color) set_last(faces_.colors, face, color.read(row));
      if (texture) set_last(faces_.materials, face, texture_number(row.numbers[*texture]));
      if (!uvs || row.lists[*uvs].size() != 2 * faces_.sizes[face]) return;
      for (std::size_t i = 0; i < faces_.sizes[face]; ++i) {
        set_last(faces_.uvs, first + i, vec2(row.lists[*uvs][2 * i], row.lists[*uvs][2 * i + 1]));
      }
    });
    const auto scale = color.scaler();
    for (std::optional<vec4>& value : std::span(faces_.colors).subspan(first_color)) {
      if (value) scale(*value);
    }
  }

  std::uint32_t texture_number(double number) const {
    const bool is_known = number >= 0 && number < static_cast<double>(file_.texture_files().size());
    return is_known ? static_cast<std::uint32_t>(number) : no_index;
  }

  bool add_face(std::span<const double> corners) {
    if (corners.size() < 3) {
      warnings_.insert(short_faces_warning);
      return false;
    }
    faces_.sizes.push_back(corners.size());
    for (const double corner : corners)
      faces_.corners.push_back(checked_index(corner, vertex_count_));
    return true;
  }

  // An index of -1 ends a strip.
  void add_strips(const std::vector<double>& corners) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners[i] == -1) start = i + 1;
      if (i < start + 2) continue;
      const std::size_t odd = (i - start) % 2;
      add_face(std::array{corners[i - 2 + odd], corners[i - 1 - odd], corners[i]});
    }
  }

  void read_edges(const PlyElement& element) {
    const PlyColumns<2> ends(element, {"vertex1", "vertex2"});
    for_each_row(element, [&](const PlyRow& row) {
      if (element.name != "edge" || !ends) return;
      for (const int i : {0, 1}) edges_.push_back(checked_index(ends.of(row)[i], vertex_count_));
    });
  }

  PlyFile file_;
  dvec3 origin_;
  Extent& extent_;
  Warnings& warnings_;
  std::int64_t vertex_count_ = 0;
  bool has_nan_ = false;
  Primitive vertices_;
  FaceList faces_;
  Indices edges_;
};

}  // namespace

ModelSource read_ply(FileBytes bytes, const Reading& reading) {
  const PlyFile file(to_utf8(std::move(bytes)));
  ModelSource source = read_only_mesh([&](const dvec3& origin, Extent& extent) {
    return PlyReader(file, origin, extent, reading.warnings).take_primitives();
  });
  for (const std::string& name : file.texture_files()) {
    MaterialSource& material = source.materials.emplace_back();
    material.values = {.number = source.materials.size() - 1,
                       .name = name,
                       .ambient = vec3(1),
                       .diffuse = vec4(1)};
    material.maps[PbrRole::base] = {name, reading.path};
    material.derive_physical();
  }
  for (Primitive& mesh : source.meshes[0]) {
    if (mesh.material >= source.materials.size()) mesh.material.reset();
  }
  return source;
}

}  // namespace rc::models
