// 3MF's core, and the production extension's objects in other files of the package.
#include <algorithm>
#include <map>
#include <utility>

#include "base/limits.h"
#include "models/3mf/properties.h"
#include "models/3mf/slicers.h"
#include "models/formats/face_list.h"
#include "models/formats/text.h"

namespace rc::models {
namespace {

// An item of the build, or a component of an object.
struct Reference3mf {
  std::string file;
  std::int64_t object;
  bool is_printable;
  dmat4 transform{1};
};

struct Object3mf {
  std::string name;
  bool is_printed = true;
  std::optional<std::uint32_t> mesh;
  std::vector<Reference3mf> components;
};

// One model file of the package.
struct File3mf {
  double millimetres = 1;  // in its unit
  std::map<std::int64_t, Object3mf> objects;
  std::vector<Reference3mf> build;
};

Reference3mf to_reference(const XmlTag& tag, const std::string& own_file) {
  const auto path = tag["http://schemas.microsoft.com/3dmanufacturing/production/2015/06\npath"];
  Reference3mf reference{path.empty() ? own_file : std::string(path), to_integer(tag["objectid"]),
                         tag["printable"] != "0"};
  std::string_view numbers = tag["transform"];
  for (int i = 0; i < 4 && !tag["transform"].empty(); ++i) {
    reference.transform[i] = dvec4(take_vector(numbers), i == 3 ? 1 : 0);
  }
  return reference;
}

double millimetres_in(std::string_view unit) {
  const std::map<std::string_view, double> units{
      {"micron", 0.001}, {"centimeter", 10}, {"inch", 25.4}, {"foot", 304.8}, {"meter", 1000}};
  return units.contains(unit) ? units.at(unit) : 1;
}

class Reader3mf {
 public:
  Reader3mf(const Package& package, const Reading& reading, ModelSource& source, std::string name,
            SlicerObjects& slicer)
      : reading_(reading),
        source_(source),
        name_(std::move(name)),
        slicer_(slicer),
        properties_(package, reading, source.materials) {}

  File3mf read(const FileBytes& bytes) && try {
    scan_xml(bytes, {.knows_namespaces = true,
                     .open = [&](const XmlTag& tag) { open(tag); },
                     .close = [&] { close(); },
                     .text = [&](std::string_view text) { value_ += key_.empty() ? "" : text; }});
    return std::move(file_);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name_, error.what()));
  }

 private:
  // An element that we don't know is skipped with all that it holds.
  void open(const XmlTag& tag) {
    ++depth_;
    if (skipped_depth_ != 0) return;
    const std::size_t cut = tag.name.rfind('\n') + 1;
    const std::string_view name = tag.name.substr(cut);
    const std::string_view space = tag.name.substr(0, cut);
    if (depth_ == 1) core_ = space;
    if (space == core_ && read_core(name, tag)) return;
    if ((space == core_ || space.starts_with("http://schemas.microsoft.com/3dmanufacturing/mat")) &&
        properties_.read(name, tag)) {
      return;
    }
    skipped_depth_ = depth_;
    if (name == "beamlattice" || name == "booleanshape" || name == "displacementmesh") {
      reading_.warnings.insert(fmt::format("its <{}> is not drawn", name));
    }
  }

  void close() {
    if (depth_ == skipped_depth_) skipped_depth_ = 0;
    if (depth_ == mesh_depth_) finish_mesh();
    if (!key_.empty() && is_cura_modifier(std::exchange(key_, {}), trimmed(value_))) {
      file_.objects[object_].is_printed = false;
    }
    if (depth_-- == object_depth) object_ = no_object;
  }

  bool read_core(std::string_view name, const XmlTag& tag) {
    if (name == "triangle") {
      if (settings_->prints_triangle(triangles_++)) add_triangle(tag);
    } else if (name == "vertex") {
      vertices_.positions.emplace_back(to_number(tag["x"]), to_number(tag["y"]),
                                       to_number(tag["z"]));
    } else if (name == "object") {
      start_object(tag);
    } else if (name == "mesh") {
      mesh_depth_ = depth_;
    } else if (name == "component" || name == "item") {
      (name == "item" ? file_.build : file_.objects[object_].components)
          .push_back(to_reference(tag, name_));
    } else if (name == "metadata" || name == "setting") {
      key_ = tag[name == "metadata" ? "name" : "key"];
      value_.clear();
    } else if (name == "model") {
      file_.millimetres = millimetres_in(tag["unit"]);
    } else {
      return name == "resources" || name == "build" || name == "vertices" || name == "triangles" ||
             name == "components" || name == "metadatagroup" || name == "settings";
    }
    return true;
  }

  void start_object(const XmlTag& tag) {
    object_ = to_integer(tag["id"]);
    settings_ = &slicer_[object_];
    triangles_ = 0;
    own_group_ = tag["pid"];
    own_index_ = tag["pindex"];
    file_.objects[object_] = {tag["name"].empty() ? settings_->name : std::string(tag["name"]),
                              tag["type"] != "other"};
  }

  // Without p1 a triangle has the object's property, and without both p2 and p3, p1's all over.
  void add_triangle(const XmlTag& tag) {
    const std::string_view first = tag["p1"];
    const bool inherits = tag["pid"].empty() || (first.empty() && !own_group_.empty());
    const std::string_view group = inherits ? own_group_ : tag["pid"];
    const bool varies = !first.empty() && !tag["p2"].empty() && !tag["p3"].empty();
    Property3mf own = properties_.at(group, first.empty() ? own_index_ : first);
    faces_.materials.push_back(own.material);
    for (const auto& [vertex, index] : {std::pair{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}}) {
      if (varies) own = properties_.at(group, tag[index]);
      const std::size_t corner = faces_.corners.size();
      if (own.color) set_last(faces_.corner_colors, corner, vec4(vec3(*own.color), 1));
      if (own.uv) set_last(faces_.uvs, corner, own.uv);
      faces_.corners.push_back(checked_index(static_cast<double>(to_integer(tag[vertex])),
                                             std::ssize(vertices_.positions)));
    }
    faces_.sizes.push_back(3);
  }

  void finish_mesh() {
    mesh_depth_ = 0;
    file_.objects[object_].mesh = source_.meshes.size();
    source_.meshes.push_back(std::exchange(faces_, {}).over(std::exchange(vertices_, {})));
    for (Primitive& mesh : source_.meshes.back()) {
      mesh.name = file_.objects[object_].name;
      if (mesh.material == no_index) mesh.colors = {};
      if (mesh.material >= source_.materials.size()) mesh.material.reset();
    }
  }

  static constexpr std::int64_t no_object = -1;
  static constexpr std::int64_t object_depth = 3;

  const Reading& reading_;
  ModelSource& source_;
  std::string name_;
  SlicerObjects& slicer_;
  Properties3mf properties_;
  File3mf file_;

  std::string core_;  // the namespace of the root, which has had several
  std::int64_t depth_ = 0;
  std::int64_t skipped_depth_ = 0;
  std::int64_t mesh_depth_ = 0;
  std::string key_;  // of the metadata that is being read
  std::string value_;

  std::int64_t object_ = no_object;
  const SlicerObject* settings_ = &slicer_[no_object];
  std::int64_t triangles_ = 0;
  std::string own_group_;
  std::string own_index_;
  Primitive vertices_;
  FaceList faces_;
};

std::string root_file_of(const Package& package) {
  if (const auto bytes = package.read("_rels/.rels")) {
    for (const XmlElement& link : read_xml(*bytes).children) {
      if (link["Type"].ends_with("/3dmodel")) return std::string(link["Target"]);
    }
  }
  return "/3D/3dmodel.model";
}

// Gives each item and component a node.
class Builder3mf {
 public:
  Builder3mf(FileBytes bytes, const Reading& reading, ModelSource& source)
      : package_(std::move(bytes)),
        reading_(reading),
        source_(source),
        slicer_(read_slicer_settings(package_, reading.warnings)) {
    source.rig.nodes.push_back({.matrix = rotation(-90, {1, 0, 0})});  // its z is up
    const File3mf& root = file(root_file_of(package_));
    const bool prints_any = std::ranges::any_of(root.build, &Reference3mf::is_printable);
    for (const Reference3mf& item : root.build) {
      if (item.is_printable || !prints_any) place(item, root, "", 0, 0);
    }
  }

 private:
  const File3mf& file(const std::string& name) {
    const std::string key = Package::key_of(name);
    if (files_.contains(key)) return files_[key];
    const auto bytes = package_.read(name);
    if (!bytes) throw InputError(fmt::format("the archive lacks {}; export it again", name));
    SlicerObjects none;
    Reader3mf reader(package_, reading_, source_, name, files_.empty() ? slicer_ : none);
    return files_[key] = std::move(reader).read(*bytes);
  }

  void place(const Reference3mf& reference, const File3mf& from, const std::string& name,
             std::uint32_t parent, int depth) {
    const File3mf& home = file(reference.file);
    const auto found = home.objects.find(reference.object);
    if (found == home.objects.end() || depth > limits::json_depth) {
      throw InputError(fmt::format("object {} is missing, or contains itself", reference.object));
    }
    check_part_count(++visits_);
    const Object3mf& object = found->second;
    if (!object.is_printed) return;
    const auto node = static_cast<std::uint32_t>(source_.rig.nodes.size());
    source_.rig.nodes.push_back(
        {.parent = parent,
         .matrix = reference.transform * dmat4(glm::dmat3(home.millimetres / from.millimetres)),
         .name = name.empty() ? object.name : name});
    if (object.mesh) source_.placements.push_back({*object.mesh, {node}});
    SlicerObject& settings = slicer_[depth == 0 ? reference.object : -1];
    for (const Reference3mf& part : object.components) {
      if (settings.unprinted_components.contains(part.object)) continue;
      place(part, home, settings.component_names[part.object], node, depth + 1);
    }
  }

  Package package_;
  const Reading& reading_;
  ModelSource& source_;
  SlicerObjects slicer_;
  std::map<std::string, File3mf> files_;
  std::int64_t visits_ = 0;
};

}  // namespace

ModelSource read_3mf(FileBytes bytes, const Reading& reading) {
  ModelSource source;
  const Builder3mf builder(std::move(bytes), reading, source);
  return source;
}

}  // namespace rc::models
