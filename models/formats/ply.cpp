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
  constexpr std::array<std::array<std::string_view, 2>, 6> synonyms{
      {{"u", "s"},
       {"v", "t"},
       {"r", "red"},
       {"g", "green"},
       {"b", "blue"},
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

// Some properties of an element that go together. Those that it lacks are 0, or 1 in a colour.
template <int n>
class PlyColumns {
 public:
  PlyColumns(const PlyElement& element, const std::array<std::string_view, n>& names)
      : is_color_(names[0] == "red") {
    for (int i = 0; i < n; ++i) {
      columns_[i] = column_of(element, names[i], false);
      if (columns_[i] && is_color_) units_[i] = element.properties[*columns_[i]].type->white;
      is_present_ = is_present_ || columns_[i];
    }
  }

  explicit operator bool() const { return is_present_; }

  glm::vec<n, double> of(const PlyRow& row) const {
    glm::vec<n, double> values(is_color_ ? 1 : 0);
    for (int i = 0; i < n; ++i) {
      if (columns_[i]) values[i] = row.numbers[*columns_[i]];
    }
    return is_color_ ? values / units_ : values;
  }

 private:
  std::array<std::optional<std::size_t>, n> columns_;
  glm::vec<n, double> units_{1};
  bool is_color_;
  bool is_present_ = false;
};

PlyColumns<4> color_columns(const PlyElement& element) {
  return {element, {"red", "green", "blue", "alpha"}};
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
    const PlyColumns<4> color = color_columns(element);
    if (element.count != vertex_count_ || (element.count > 0 && !position)) {
      throw InputError("the header must have one element \"vertex\", with x, y and z");
    }
    reserve_large(vertices_.positions, element.count);
    reserve_large(vertices_.normals, normal ? element.count : 0);
    reserve_large(vertices_.uvs, uv ? element.count : 0);
    reserve_large(vertices_.colors, color ? element.count : 0);
    for_each_row(element, [&](const PlyRow& row) {
      const dvec3 point = position.of(row);
      if (!is_finite(vec3(point))) throw InputError("its position is not finite");
      extent_.add(point);
      vertices_.positions.emplace_back(point - origin_);
      if (normal) vertices_.normals.emplace_back(normal.of(row));
      if (uv) vertices_.uvs.emplace_back(uv.of(row));
      if (color) vertices_.colors.emplace_back(color.of(row));
    });
  }

  void read_faces(const PlyElement& element) {
    const auto corners = column_of(element, "vertex_indices", true);
    const auto uvs = column_of(element, "texcoord", true);
    const auto texture = column_of(element, "texnumber", false);
    const PlyColumns<4> color = color_columns(element);
    if (!corners && element.count > 0)
      throw InputError("its faces have no list \"vertex_indices\"");
    const bool is_strip = element.name == "tristrips";
    reserve_large(faces_.corners, faces_.corners.size() + 3 * element.count);
    for_each_row(element, [&](const PlyRow& row) {
      if (is_strip) return add_strips(row.lists[*corners]);
      const std::size_t face = faces_.sizes.size();
      const std::size_t first = faces_.corners.size();
      if (!add_face(row.lists[*corners])) return;
      if (color) set_last(faces_.colors, face, color.of(row));
      if (texture) set_last(faces_.materials, face, texture_number(row.numbers[*texture]));
      if (!uvs || row.lists[*uvs].size() != 2 * faces_.sizes[face]) return;
      for (std::size_t i = 0; i < faces_.sizes[face]; ++i) {
        set_last(faces_.uvs, first + i, vec2(row.lists[*uvs][2 * i], row.lists[*uvs][2 * i + 1]));
      }
    });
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
