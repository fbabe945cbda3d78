// 3MF: its core, the colours and textures of the materials extension, and the production
// extension's objects in other files of the archive.
#include <algorithm>
#include <charconv>
#include <map>

#include "base/limits.h"
#include "models/formats/face_list.h"
#include "models/formats/text.h"
#include "models/formats/xml_tags.h"
#include "models/formats/zip.h"
#include "models/source.h"

namespace rc::models {
namespace {

// What a triangle's corner can point to.
struct Property3mf {
  std::uint32_t material = no_index;
  std::optional<vec4> color;
  std::optional<vec2> uv;
};

// An item of the build, or a component of an object.
struct Reference3mf {
  std::string file;
  std::int64_t object;
  dmat4 transform{1};
};

struct Object3mf {
  std::optional<std::uint32_t> mesh;
  std::vector<Reference3mf> components;
};

// One model file of the archive.
struct File3mf {
  std::map<std::int64_t, Object3mf> objects;
  std::vector<Reference3mf> build;
};

// "#RRGGBB" or "#RRGGBBAA".
vec4 to_3mf_color(std::string_view text, Warnings& warnings) {
  std::uint32_t bits = 0;
  if ((text.size() != 7 && text.size() != 9) ||
      std::from_chars(&text[1], text.end(), bits, 16).ptr != text.end()) {
    warnings.insert(broken_colors_warning);
    return vec4(1);
  }
  if (text.size() == 7) bits = bits << 8 | 255;
  return vec4(bits >> 24, bits >> 16 & 255, bits >> 8 & 255, (bits & 255) == 0 ? 255 : bits & 255) /
         255.0F;
}

Reference3mf to_reference(const XmlTag& tag, const std::string& own_file) {
  Reference3mf reference{tag["path"].empty() ? own_file : std::string(tag["path"]),
                         to_integer(tag["objectid"])};
  std::string_view numbers = tag["transform"];
  for (int i = 0; i < 4 && !tag["transform"].empty(); ++i) {
    reference.transform[i] = dvec4(take_vector(numbers), i == 3 ? 1 : 0);
  }
  return reference;
}

class Reader3mf {
 public:
  Reader3mf(const ZipArchive& archive, const Reading& reading, ModelSource& source,
            std::string name)
      : archive_(archive), reading_(reading), source_(source), name_(std::move(name)) {}

  File3mf read() && {
    const auto bytes = archive_.read(name_);
    if (!bytes) throw InputError(fmt::format("the archive lacks {}; export it again", name_));
    const FileBytes utf8 = to_utf8(*bytes);
    std::string_view text = utf8.view();
    for (XmlTag tag; take_tag(text, tag);) {
      if (!read_geometry(tag)) read_property(tag);
    }
    return std::move(file_);
  }

 private:
  bool read_geometry(const XmlTag& tag) {
    if (tag.name == "vertex") {
      vertices_.positions.emplace_back(to_number(tag["x"]), to_number(tag["y"]),
                                       to_number(tag["z"]));
    } else if (tag.name == "triangle") {
      add_triangle(tag);
    } else if (tag.name == "object") {
      object_ = to_integer(tag["id"]);
      object_name_ = tag["name"];
      own_group_ = tag["pid"];
      own_index_ = tag["pindex"];
    } else if (tag.name == "/mesh") {
      finish_mesh();
    } else if (tag.name == "component" || tag.name == "item") {
      (tag.name == "item" ? file_.build : file_.objects[object_].components)
          .push_back(to_reference(tag, name_));
    } else {
      return false;
    }
    return true;
  }

  void read_property(const XmlTag& tag) {
    if (tag.name == "basematerials" || tag.name == "colorgroup" || tag.name == "texture2dgroup") {
      group_ = tag["id"];
      texture_ = textures_.contains(tag["texid"]) ? textures_[tag["texid"]] : no_index;
    } else if (tag.name == "base") {
      groups_[group_].push_back(
          {add_material(tag["name"], to_3mf_color(tag["displaycolor"], reading_.warnings))});
    } else if (tag.name == "color") {
      groups_[group_].push_back({.color = to_3mf_color(tag["color"], reading_.warnings)});
    } else if (tag.name == "tex2coord") {
      std::string_view u = tag["u"];
      std::string_view v = tag["v"];
      groups_[group_].push_back(
          {.material = texture_, .uv = vec2(take_number_or_nan(u), take_number_or_nan(v))});
    } else if (tag.name == "texture2d") {
      add_texture(tag);
    } else if (tag.name == "beamlattice") {
      reading_.warnings.insert("beam lattices are not drawn");
    }
  }

  std::uint32_t add_material(std::string_view name, const vec4& color) {
    const std::uint32_t number = source_.materials.size();
    MaterialSource& material = source_.materials.emplace_back();
    material.values = {
        .number = number, .name = std::string(name), .ambient = color, .diffuse = color};
    material.derive_physical();
    return number;
  }

  void add_texture(const XmlTag& tag) {
    const auto wrap = [&](std::string_view key) {
      if (tag[key] == "mirror") return Wrap::mirrored_repeat;
      return tag[key] == "clamp" || tag[key] == "none" ? Wrap::clamp_to_edge : Wrap::repeat;
    };
    const MapSource map{std::string(tag["path"]),
                        reading_.path,
                        archive_.read(tag["path"]),
                        {.wrap = {wrap("tilestyleu"), wrap("tilestylev")}}};
    textures_[tag["id"]] = add_material(map.name, vec4(1));
    source_.materials.back().set(PbrRole::base, map);
  }

  Property3mf property(std::string_view group, std::string_view index) {
    if (group.empty()) return {};
    const std::vector<Property3mf>& known = groups_[group];
    const auto at = static_cast<std::size_t>(index.empty() ? 0 : to_integer(index));
    if (at < known.size()) return known[at];
    reading_.warnings.insert("layered, mixed and undefined materials are left out");
    return {};
  }

  void add_triangle(const XmlTag& tag) {
    const std::string_view group = tag["pid"].empty() ? own_group_ : tag["pid"];
    const std::string_view first = tag["p1"].empty() ? own_index_ : tag["p1"];
    for (const auto& [vertex, index] : {std::pair{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}}) {
      const Property3mf own = property(group, tag[index].empty() ? first : tag[index]);
      const std::size_t corner = faces_.corners.size();
      if (own.color) set_last(faces_.corner_colors, corner, own.color);
      if (own.uv) set_last(faces_.uvs, corner, own.uv);
      if (corner % 3 == 0) faces_.materials.push_back(own.material);
      faces_.corners.push_back(checked_index(static_cast<double>(to_integer(tag[vertex])),
                                             std::ssize(vertices_.positions)));
    }
    faces_.sizes.push_back(3);
  }

  void finish_mesh() {
    file_.objects[object_].mesh = source_.meshes.size();
    source_.meshes.push_back(std::exchange(faces_, {}).over(std::exchange(vertices_, {})));
    for (Primitive& mesh : source_.meshes.back()) {
      mesh.name = object_name_;
      if (mesh.material >= source_.materials.size()) mesh.material.reset();
    }
  }

  const ZipArchive& archive_;
  const Reading& reading_;
  ModelSource& source_;
  std::string name_;
  File3mf file_;
  std::map<std::string_view, std::vector<Property3mf>> groups_;
  std::map<std::string_view, std::uint32_t> textures_;
  std::string_view group_;
  std::uint32_t texture_ = no_index;
  std::int64_t object_ = 0;
  std::string_view object_name_;
  std::string_view own_group_;
  std::string_view own_index_;
  Primitive vertices_;
  FaceList faces_;
};

std::string root_file_of(const ZipArchive& archive) {
  const FileBytes links = to_utf8(archive.read("_rels/.rels").value_or(FileBytes()));
  std::string_view text = links.view();
  for (XmlTag tag; take_tag(text, tag);) {
    if (tag["Type"].ends_with("/3dmodel")) return std::string(tag["Target"]);
  }
  return "/3D/3dmodel.model";
}

}  // namespace

ModelSource read_3mf(FileBytes bytes, const Reading& reading) {
  const ZipArchive archive(std::move(bytes));
  ModelSource source;
  source.rig.nodes.push_back({.matrix = rotation(-90, {1, 0, 0})});  // its z is up
  std::map<std::string, File3mf> files;
  const auto file = [&](const std::string& name) -> const File3mf& {
    if (!files.contains(name)) files[name] = Reader3mf(archive, reading, source, name).read();
    return files[name];
  };
  std::int64_t visits = 0;
  const auto place = [&](auto& self, const Reference3mf& reference, const dmat4& parent,
                         int depth) -> void {
    const auto& objects = file(reference.file).objects;
    const auto found = objects.find(reference.object);
    if (found == objects.end() || depth > limits::json_depth) {
      throw InputError(fmt::format("object {} is missing, or contains itself", reference.object));
    }
    check_part_count(++visits);
    const dmat4 transform = parent * reference.transform;
    if (found->second.mesh)
      source.placements.push_back({*found->second.mesh, {.instance = transform}});
    for (const Reference3mf& component : found->second.components)
      self(self, component, transform, depth + 1);
  };
  for (const Reference3mf& item : file(root_file_of(archive)).build)
    place(place, item, dmat4(1), 0);
  return source;
}

}  // namespace rc::models
