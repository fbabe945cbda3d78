// PLY in a plain form: binary floats near zero, checked indices, and nothing kept on faces, since
// Assimp would let a face's colour or UVs overwrite its neighbours'.
#include <algorithm>
#include <array>
#include <span>

#include "models/geometry.h"
#include "models/ply_file.h"
#include "models/source.h"
#include "models/text.h"

namespace rc::models {
namespace {

// What a vertex may have beside its position.
constexpr std::array<std::string_view, 9> ply_attributes{"nx",  "ny",    "nz",   "s",    "t",
                                                         "red", "green", "blue", "alpha"};
constexpr int first_uv = 3;
constexpr int first_channel = 5;
using PlyAttributes = std::array<float, ply_attributes.size()>;

// -1 if it is none of them.
int attribute_index(std::string_view name) {
  for (const std::string_view prefix : {"diffuse_", "texture_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  if (name == "u" || name == "v") return first_uv + (name == "v" ? 1 : 0);
  if (name == "r" || name == "g" || name == "b") {
    return first_channel + static_cast<int>(std::string_view("rgb").find(name));
  }
  const auto* found = std::ranges::find(ply_attributes, name);
  return found == ply_attributes.end() ? -1 : static_cast<int>(found - ply_attributes.begin());
}

// One vertex or face as the file has it.
struct PlyRecord {
  dvec3 position{0};
  PlyAttributes attributes{0, 0, 0, 0, 0, 1, 1, 1, 1};
  std::vector<double> corners;
  std::vector<double> uvs;
  bool has_color = false;
};

class PlyRewriter {
 public:
  explicit PlyRewriter(PlyFile& file) {
    std::int64_t claimed = 0;
    for (const PlyElement& element : file.elements()) {
      if (element.name == "face" || element.name == "tristrips") claimed += element.count;
    }
    check_triangle_count(claimed);
    if (claimed == 0) refuse_no_triangles(!file.elements().empty() && file.elements()[0].count > 0);
    for (const PlyElement& element : file.elements()) read_element(file, element);
    if (face_count_ == 0) refuse_no_triangles(!positions_.empty());
    const auto channels = std::span(present_).subspan(first_channel);
    std::ranges::fill(channels, std::ranges::count(channels, true) > 0);
  }

  dvec3 origin() const { return origin_of(positions_); }

  std::string bytes() const {
    // Assimp skips a line feed at the start of the data, so each vertex starts with a zero.
    std::string out = fmt::format(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty uchar zero\n"
        "property float x\nproperty float y\nproperty float z\n",
        positions_.size());
    for (std::size_t k = 0; k < present_.size(); ++k) {
      if (present_[k]) out += fmt::format("property float {}\n", ply_attributes[k]);
    }
    out += fmt::format("element face {}\nproperty list uint uint vertex_indices\nend_header\n",
                       face_count_);
    const dvec3 shift = origin();
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      out += '\0';
      append_bytes(out, vec3(positions_[i] - shift));
      for (std::size_t k = 0; k < present_.size(); ++k) {
        if (present_[k]) append_bytes(out, attributes_[i][k]);
      }
    }
    return out + faces_;
  }

 private:
  void read_element(PlyFile& file, const PlyElement& element) {
    std::vector<int> indices;
    for (const PlyProperty& property : element.properties) {
      const int index = indices.emplace_back(attribute_index(property.name));
      if (index >= 0 && (element.name == "vertex" || element.name == "face")) {
        present_[index] = true;
      }
    }
    PlyRecord record;
    for (std::int64_t i = 0; i < element.count; ++i) {
      try {
        for (std::size_t k = 0; k < indices.size(); ++k) {
          read_property(file, element.properties[k], indices[k], record);
        }
        if (element.name == "vertex") add_vertex(record.position, record.attributes);
        if (element.name == "face") add_face(record);
        if (element.name == "tristrips") add_strips(record.corners);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{} {}: {}", element.name, i, error.what()));
      }
    }
    if (element.name == "vertex") file_vertex_count_ = element.count;
  }

  void read_property(PlyFile& file, const PlyProperty& property, int index, PlyRecord& record) {
    const std::string_view name = property.name;
    if (name.starts_with("vertex_ind")) return file.read(property, record.corners);
    if (name == "texcoord") return file.read(property, record.uvs);
    file.read(property, values_);
    if (values_.size() != 1) return;
    if (name == "x" || name == "y" || name == "z") record.position[name[0] - 'x'] = values_[0];
    if (index < 0) return;
    record.has_color |= index >= first_channel;
    record.attributes[index] = values_[0] / (index >= first_channel ? property.type->white : 1);
  }

  void add_vertex(const dvec3& position, const PlyAttributes& attributes) {
    if (!is_finite(vec3(position))) throw InputError("its position is not finite");
    positions_.push_back(position);
    attributes_.push_back(attributes);
  }

  void add_face(const PlyRecord& face) {
    const std::size_t count = face.corners.size();
    if (count < 3) return;
    const bool has_uvs = face.uvs.size() == 2 * count;
    if (has_uvs) present_[first_uv] = present_[first_uv + 1] = true;
    check_triangle_count(triangles_ += std::ssize(face.corners) - 2);
    ++face_count_;
    append_bytes(faces_, static_cast<std::uint32_t>(count));
    for (std::size_t i = 0; i < count; ++i) {
      if (!(face.corners[i] >= 0 && face.corners[i] < static_cast<double>(file_vertex_count_))) {
        throw InputError(fmt::format("index {} is out of range for {} vertices, counted from 0",
                                     face.corners[i], file_vertex_count_));
      }
      auto index = static_cast<std::uint32_t>(face.corners[i]);
      if (has_uvs || face.has_color) {
        PlyAttributes own = attributes_[index];
        if (has_uvs) std::copy_n(&face.uvs[2 * i], 2, &own[first_uv]);
        if (face.has_color) std::copy_n(&face.attributes[first_channel], 4, &own[first_channel]);
        add_vertex(dvec3(positions_[index]), own);
        index = positions_.size() - 1;
      }
      append_bytes(faces_, index);
    }
  }

  // An index of -1 ends a strip.
  void add_strips(const std::vector<double>& corners) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners[i] == -1) start = i + 1;
      if (i < start + 2) continue;
      const std::size_t odd = (i - start) % 2;
      add_face({.corners = {corners[i - 2 + odd], corners[i - 1 - odd], corners[i]}});
    }
  }

  std::vector<dvec3> positions_;
  std::vector<PlyAttributes> attributes_;
  std::array<bool, ply_attributes.size()> present_{};
  std::string faces_;
  std::int64_t file_vertex_count_ = 0;
  std::int64_t face_count_ = 0;
  std::int64_t triangles_ = 0;
  std::vector<double> values_;
};

}  // namespace

ModelSource prepare_ply(std::string bytes, const std::filesystem::path& path, Assets& /*assets*/) {
  bytes = to_utf8(std::move(bytes));
  PlyFile file(bytes);
  const PlyRewriter rewriter(file);
  ModelSource source{.main_file = "model.ply", .parts = {{}}};
  source.files[source.main_file] = rewriter.bytes();
  source.parts[0].transform[3] = dvec4(rewriter.origin(), 1);
  if (file.texture_files().size() > 1) {
    throw InputError("a PLY with several textures cannot be drawn; export it as OBJ or glTF");
  }
  for (const std::string& name : file.texture_files()) {
    source.parts[0].material = 0;
    source.materials.push_back(
        {.values = {.ambient = vec3(1), .diffuse = vec4(1)}, .base = MapSource{name, path}});
  }
  return source;
}

}  // namespace rc::models
