// OBJ in a plain form: every index checked and absolute, and one group for each part.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "models/geometry.h"
#include "models/source.h"
#include "models/text.h"

namespace rc::models {
namespace {

std::string_view without_comment(std::string_view text) { return text.substr(0, text.find('#')); }

// Counted from 1, or back from the last so far.
std::int64_t absolute_index(std::string_view word, std::int64_t count, std::string_view kind) {
  const std::int64_t index = to_integer(word);
  if (index == 0 || index > count || index < -count) {
    throw InputError(fmt::format("{} index {} is out of range: {} come before it, counted from 1",
                                 kind, index, count));
  }
  return index > 0 ? index : count + 1 + index;
}

class ObjRewriter {
 public:
  ObjRewriter(const std::filesystem::path& path, Assets& assets) : path_(path), assets_(assets) {}

  void read(std::string_view keyword, std::string_view rest) {
    if (keyword == "v") return read_position(without_comment(rest));
    if (keyword == "vt") return read_uv(without_comment(rest));
    if (keyword == "vn") return read_normal(rest);
    if (keyword == "f") return read_face(without_comment(rest));
    if (keyword == "mtllib") return read_libraries(rest);
    if (keyword == "g" || keyword == "o" || keyword == "usemtl") {
      (keyword == "usemtl" ? material_name_ : group_name_) = rest;
      part_is_open_ = false;
    } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
      has_other_elements_ = true;
    }
  }

  ModelSource finish() && {
    if (triangles_ == 0) refuse_no_triangles(has_other_elements_ || !positions_.empty());
    if (has_other_elements_) {
      source_.warnings.emplace_back("points, lines and curves are not drawn");
    }
    assign_materials();
    source_.main_file = "model.obj";
    source_.files[source_.main_file] = positions_text() + attributes_ + faces_;
    return std::move(source_);
  }

 private:
  void read_position(std::string_view rest) {
    positions_.push_back(take_vector(rest));
    std::string_view beyond_w = rest;
    take_word(beyond_w);
    if (trimmed(beyond_w).empty()) return;
    colors_.resize(positions_.size(), vec3(1));
    colors_.back() = take_vector(rest);
  }

  void read_uv(std::string_view rest) {
    const float u = to_number(take_word(rest));
    const float v = trimmed(rest).empty() ? 0 : to_number(take_word(rest));
    fmt::format_to(std::back_inserter(attributes_), "vt {} {}\n", u, v);
    ++uv_count_;
  }

  void read_normal(std::string_view rest) {
    const vec3 n = take_vector(rest);
    fmt::format_to(std::back_inserter(attributes_), "vn {} {} {}\n", n.x, n.y, n.z);
    ++normal_count_;
  }

  void read_face(std::string_view rest) {
    if (!part_is_open_) faces_ += fmt::format("g {}\n", source_.parts.size());
    faces_ += 'f';
    int corners = 0;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest), ++corners) {
      read_corner(word);
    }
    faces_ += '\n';
    if (corners < 3) throw InputError("a face needs three corners or more");
    check_triangle_count(triangles_ += corners - 2);
    if (part_is_open_) return;
    source_.parts.push_back({group_name_});
    part_materials_.push_back(material_name_);
    part_is_open_ = true;
  }

  void read_corner(std::string_view word) {
    std::array<std::string_view, 3> fields;
    for (std::string_view& field : fields) {
      field = word.substr(0, word.find('/'));
      word.remove_prefix(std::min(word.size(), field.size() + 1));
    }
    const auto append = [&](std::string_view before, std::int64_t index) {
      faces_.append(before).append(fmt::format_int(index).c_str());
    };
    append(" ", absolute_index(fields[0], std::ssize(positions_), "vertex"));
    if (!fields[1].empty()) append("/", absolute_index(fields[1], uv_count_, "UV"));
    if (!fields[2].empty()) {
      append(fields[1].empty() ? "//" : "/", absolute_index(fields[2], normal_count_, "normal"));
    }
  }

  // One name with spaces in it, or several names.
  void read_libraries(std::string_view names) {
    std::string_view rest = names;
    if (Assets::find(names, path_) || !lower_case(take_word(rest)).ends_with(".mtl")) {
      if (!names.empty()) read_library(names);
      return;
    }
    while (!names.empty()) read_library(take_word(names));
  }

  void read_library(std::string_view name) {
    name = unquoted(name);
    // Renaming a model and its material file leaves the old name inside the model.
    const std::string namesake = path_.stem().string() + ".mtl";
    if (!Assets::find(name, path_) && Assets::find(namesake, path_)) {
      source_.warnings.push_back(fmt::format("there is no \"{}\", so {} is used", name, namesake));
      name = namesake;
    }
    const std::filesystem::path file = find_side_file("material file", name, path_);
    if (libraries_.insert(file).second) materials_.merge(read_mtl(assets_.read(file), file));
  }

  void assign_materials() {
    std::map<std::string, std::optional<std::size_t>> indices{{"", std::nullopt}};
    for (std::size_t i = 0; i < source_.parts.size(); ++i) {
      const std::string& name = part_materials_[i];
      const auto [index, is_new] = indices.try_emplace(name);
      if (is_new && materials_.contains(name)) {
        index->second = source_.materials.size();
        source_.materials.push_back(materials_.at(name));
      } else if (is_new) {
        source_.warnings.push_back(
            fmt::format("no material file defines \"{}\", so its faces are plain", name));
      }
      source_.parts[i].material = index->second;
    }
  }

  // Assimp reads floats, so a model far from zero is moved there first, and its parts back.
  std::string positions_text() {
    const dvec3 origin = origin_of(positions_);
    for (PartSource& part : source_.parts) part.transform[3] = dvec4(origin, 1);
    if (!colors_.empty()) colors_.resize(positions_.size(), vec3(1));
    const bool in_levels = std::ranges::any_of(colors_, [](const vec3& color) {
      return std::max({color.r, color.g, color.b}) >= 2;
    });
    std::string text;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      const vec3 p = positions_[i] - origin;
      fmt::format_to(std::back_inserter(text), "v {} {} {}", p.x, p.y, p.z);
      if (!colors_.empty()) {
        const vec3 c = in_levels ? colors_[i] / 255.0F : colors_[i];
        fmt::format_to(std::back_inserter(text), " {} {} {}", c.r, c.g, c.b);
      }
      text += '\n';
    }
    return text;
  }

  const std::filesystem::path& path_;
  Assets& assets_;
  ModelSource source_;
  std::vector<dvec3> positions_;
  std::vector<vec3> colors_;
  std::string attributes_;
  std::string faces_;
  std::int64_t uv_count_ = 0;
  std::int64_t normal_count_ = 0;
  std::int64_t triangles_ = 0;
  bool has_other_elements_ = false;
  bool part_is_open_ = false;
  std::string group_name_;
  std::string material_name_;
  std::vector<std::string> part_materials_;
  std::set<std::filesystem::path> libraries_;
  std::map<std::string, MaterialSource> materials_;
};

}  // namespace

ModelSource prepare_obj(std::string bytes, const std::filesystem::path& path, Assets& assets) {
  ObjRewriter rewriter(path, assets);
  for_each_statement(
      to_utf8(std::move(bytes)),
      [&](std::string_view keyword, std::string_view rest) { rewriter.read(keyword, rest); });
  return std::move(rewriter).finish();
}

}  // namespace rc::models
