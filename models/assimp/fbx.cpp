// Assimp leaves out an FBX file's visibility, most of a camera, and the materials of instances. Its
// versions differ on axes and skins.
#include <algorithm>
#include <cmath>

#include "models/assimp/facts.h"
#include "models/assimp/fbx_records.h"
#include "models/formats/text.h"

namespace rc::models {
namespace {

std::optional<double> fbx_property(const FbxRecord& object, std::string_view key) {
  for (const FbxRecord& property : object["Properties70"].children) {
    if (property.at(0).text == key) return property.at(4).number;
  }
  return std::nullopt;
}

// It is "Class::name" in text, and "name\0\1Class" in a binary file.
std::string fbx_name(const FbxRecord& object) {
  const std::string_view text = object.at(1).text;
  if (text.find('\0') != text.npos) return std::string(text.substr(0, text.find('\0')));
  const std::string prefix = std::string(object.name) + "::";
  return std::string(text.substr(text.starts_with(prefix) ? prefix.size() : 0));
}

// Turns the file's right, up and front into x, y and z. Some files give only the up axis.
dmat4 fbx_axes(const FbxRecord& settings) {
  const auto axis = [&](const std::string& key, int otherwise) {
    const double index = fbx_property(settings, key).value_or(otherwise);
    return dvec3(index == 0, index == 1, index == 2) *
           (fbx_property(settings, key + "Sign").value_or(1) < 0 ? -1.0 : 1.0);
  };
  const dvec3 up = axis("UpAxis", 1);
  const glm::dmat3 stated(axis("CoordAxis", 0), up, axis("FrontAxis", 2));
  if (glm::determinant(stated) != 0) return glm::transpose(stated);
  if (up.x != 0) return rotation(90 * up.x, {0, 0, 1});
  return rotation(up.y < 0 ? 180 : -90 * up.z, {1, 0, 0});
}

class FbxScene {
 public:
  explicit FbxScene(const FbxRecord& file) {
    facts_.root = fbx_axes(file["GlobalSettings"]);
    facts_.is_from_blender =
        file["FBXHeaderExtension"]["Creator"].at(0).text.starts_with("Blender");
    centimetres_ = fbx_property(file["GlobalSettings"], "UnitScaleFactor").value_or(1);
    for (const FbxRecord& type : file["Definitions"].children) {
      if (type["PropertyTemplate"].at(0).text == "FbxCamera") camera_ = type["PropertyTemplate"];
    }
    for (const FbxRecord& object : file["Objects"].children) objects_[object.at(0).id] = &object;
    for (const FbxRecord& link : file["Connections"].children) links_.emplace(link.at(2).id, &link);
    facts_.nodes.push_back({.key = "RootNode"});
    add_models(FbxRecord(), false);
    for (const auto& [model, index] : models_) add_contents(*model, facts_.nodes[index]);
  }

  FileFacts take() && { return std::move(facts_); }

 private:
  // The objects of a class that are connected to one, or to one of its properties.
  std::vector<const FbxRecord*> linked(const FbxRecord& to, std::string_view kind,
                                       std::string_view property = {}) const {
    std::vector<const FbxRecord*> found;
    for (auto [link, end] = links_.equal_range(to.at(0).id); link != end; ++link) {
      const auto from = objects_.find(link->second->at(1).id);
      if (from != objects_.end() && from->second->name == kind &&
          link->second->at(3).text == property) {
        found.push_back(from->second);
      }
    }
    return found;
  }

  // Blender hides each object by itself, and yet leaves "Visibility Inheritance" on.
  void add_models(const FbxRecord& parent, bool is_invisible) {
    for (const FbxRecord* model : linked(parent, "Model")) {
      if (!models_.try_emplace(model, facts_.nodes.size()).second) continue;
      const bool inherits =
          !facts_.is_from_blender && fbx_property(*model, "Visibility Inheritance") != 0.0;
      const bool vanishes = fbx_property(*model, "Visibility") == 0.0 || (is_invisible && inherits);
      facts_.nodes.push_back({.key = fbx_name(*model),
                              .name = fbx_name(*model),
                              .is_hidden = vanishes || fbx_property(*model, "Show") == 0.0,
                              .materials = other_materials(*model)});
      if (!facts_.nodes.back().materials.empty()) facts_.needs_all_materials = true;
      add_models(*model, vanishes);
    }
  }

  // Assimp gives every instance of a mesh the materials of the first.
  std::map<std::string, std::string> other_materials(const FbxRecord& model) {
    std::map<std::string, std::string> others;
    const std::vector<const FbxRecord*> own = linked(model, "Material");
    for (const FbxRecord* geometry : linked(model, "Geometry")) {
      const auto& first = first_materials_.try_emplace(geometry, own).first->second;
      for (std::size_t i = 0; first != own && i < own.size(); ++i) {
        others.emplace(i < first.size() ? fbx_name(*first[i]) : "DefaultMaterial",
                       fbx_name(*own[i]));
      }
    }
    return others;
  }

  void add_contents(const FbxRecord& model, NodeFacts& node) const {
    for (const FbxRecord* attribute : linked(model, "NodeAttribute")) {
      if (attribute->at(2).text == "Camera") node.camera = to_camera(*attribute);
    }
    for (const FbxRecord* target : linked(model, "Model", "LookAtProperty")) {
      if (models_.contains(target)) node.camera_target = models_.at(target);
    }
    for (const FbxRecord* geometry : linked(model, "Geometry")) {
      for (const FbxRecord* skin : linked(*geometry, "Deformer")) {
        for (const FbxRecord* cluster : linked(*skin, "Deformer")) add_bone(*cluster, node);
      }
    }
  }

  void add_bone(const FbxRecord& cluster, NodeFacts& node) const {
    const FbxRecord& numbers = cluster["Transform"];
    dmat4 matrix(1);
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers.at(i).number;
    for (const FbxRecord* bone : linked(cluster, "Model")) {
      if (numbers.values.size() != 16 || !models_.contains(bone)) continue;
      node.bones.try_emplace(fbx_name(*bone), NodeFacts::Bone{models_.at(bone), matrix});
    }
  }

  // It looks along its node's x.
  ModelCamera to_camera(const FbxRecord& camera) const {
    const auto value = [&](std::string_view key, double otherwise) {
      return fbx_property(camera, key).value_or(fbx_property(camera_, key).value_or(otherwise));
    };
    const auto choice = [&](std::string_view key, int otherwise) {
      return static_cast<int>(std::fmin(std::fmax(value(key, otherwise), 0), 9));
    };
    enum Aperture { both_angles, across, upright, focal_length };
    enum Gate { no_gate, fits_height, fits_width, fills, overscans };
    const glm::dvec2 film(value("FilmWidth", 0.816), value("FilmHeight", 0.612));  // in inches
    const bool is_flat = choice("CameraProjectionType", 0) == 1;
    int aperture = choice("ApertureMode", across);
    if (aperture != both_angles && !fbx_property(camera, "FieldOfView") &&
        fbx_property(camera, "FocalLength")) {
      aperture = focal_length;
    }
    int gate = choice("GateFit", no_gate);
    if (gate == no_gate && (is_flat || aperture == across || aperture == focal_length)) {
      gate = fits_width;
    }

    glm::dvec2 half = film * 25.4 / 2.0 / value("FocalLength", 34.89327);  // at a distance of 1
    if (aperture == both_angles) {
      half = {slope_of_fov(value("FieldOfViewX", 40)), slope_of_fov(value("FieldOfViewY", 40))};
    } else if (aperture != focal_length) {
      half = film / (aperture == across ? film.x : film.y) *
             slope_of_fov(value("FieldOfView", 25.115));
    }
    if (is_flat) {  // a zoom of 1 spans 30 units, or in Blender a metre along the longer side
      half = glm::dvec2(value("OrthoZoom", 1) / 2 *
                        (facts_.is_from_blender ? 100 / centimetres_ : 30));
      if (facts_.is_from_blender) gate = fills;
    }
    const double by_width = half.x * value("AspectHeight", film.y) / value("AspectWidth", film.x);
    const double height = gate == fits_width  ? by_width
                          : gate == fills     ? std::min(by_width, half.y)
                          : gate == overscans ? std::max(by_width, half.y)
                                              : half.y;
    return {.pose = rotation(-90, {0, 1, 0}),
            .fov = is_flat ? 45 : fov_of_slope(height),
            .ortho = is_flat ? std::optional(height) : std::nullopt};
  }

  FileFacts facts_{FileFacts::Format::fbx};
  double centimetres_ = 1;  // in the file's unit
  FbxRecord camera_;        // the defaults
  std::map<std::int64_t, const FbxRecord*> objects_;
  std::multimap<std::int64_t, const FbxRecord*> links_;  // by what they lead to
  std::map<const FbxRecord*, std::size_t> models_;
  std::map<const FbxRecord*, std::vector<const FbxRecord*>> first_materials_;
};

}  // namespace

FileFacts prepare_fbx(std::string& bytes) {
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  const FbxRecord file = read_fbx_records(bytes);
  FileFacts facts = FbxScene(file).take();
  // To find all materials, Assimp reads this record as an object, and so wants an id and two names.
  if (facts.needs_all_materials) insert_blank_values(file["Objects"], file, bytes);
  return facts;
}

}  // namespace rc::models
