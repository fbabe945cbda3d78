#include "models/3mf/slicers.h"

#include <fmt/format.h>

#include "base/text.h"
#include "models/formats/text.h"
#include "models/formats/xml.h"

namespace rc::models {
namespace {

std::string_view slicer_setting(const XmlElement& element, std::string_view key) {
  for (const XmlElement& child : element.children) {
    if (child.name == "metadata" && child["key"] == key) return child["value"];
  }
  return {};
}

// PrusaSlicer joins an object's volumes into one mesh. In Bambu Studio and OrcaSlicer, its parts
// are components.
SlicerObject to_slicer_object(XmlElement& file, Warnings& warnings) {
  const auto is_printed = [&](std::string_view type) {
    if (type == "NegativeVolume" || type == "negative_part") {
      warnings.insert("negative parts are left out, and not cut from the others");
    }
    return type.empty() || type == "ModelPart" || type == "normal_part";
  };
  SlicerObject object{std::string(slicer_setting(file, "name"))};
  for (const XmlElement* volume : file.all("volume")) {
    if (!is_printed(slicer_setting(*volume, "volume_type")) ||
        slicer_setting(*volume, "modifier") == "1") {
      object.unprinted_triangles[to_integer((*volume)["lastid"])] =
          to_integer((*volume)["firstid"]);
    }
  }
  for (const XmlElement* part : file.all("part")) {
    const std::int64_t id = to_integer((*part)["id"]);
    if (!is_printed((*part)["subtype"])) object.unprinted_components.insert(id);
    object.component_names[id] = slicer_setting(*part, "name");
  }
  return object;
}

}  // namespace

SlicerObjects read_slicer_settings(const Package& package, Warnings& warnings) {
  SlicerObjects objects;
  for (const char* name : {"Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"}) {
    const auto bytes = package.read(name);
    if (!bytes) continue;
    try {
      XmlElement settings = read_xml(*bytes);
      for (XmlElement& object : settings.children) {
        if (object.name != "object") continue;
        objects[to_integer(object["id"])] = to_slicer_object(object, warnings);
      }
    } catch (const InputError& error) {
      warnings.insert(fmt::format("modifiers may be drawn: {}: {}", name, error.what()));
    }
  }
  return objects;
}

bool is_cura_modifier(std::string_view key, std::string_view value) {
  key.remove_prefix(key.find(':') + 1);
  return (key == "infill_mesh" || key == "cutting_mesh" || key == "anti_overhang_mesh") &&
         (lower_case(value) == "true" || value == "1");
}

}  // namespace rc::models
