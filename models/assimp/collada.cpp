// Assimp leaves out a Collada file's names, visibility and half of its cameras. It is given the
// file in UTF-8, without spaces before numbers, and with these changes.
#include <fmt/format.h>

#include <set>
#include <utility>

#include "models/assimp/facts.h"
#include "models/formats/text.h"
#include "models/formats/xml.h"

namespace rc::models {
namespace {

std::optional<double> collada_number(XmlElement& parent, std::string_view name) {
  const std::vector<XmlElement*> found = parent.all(name);
  return found.empty() ? std::nullopt : as_number(trimmed(found[0]->text));
}

ModelCamera to_collada_camera(XmlElement& camera) {
  if (const auto half = collada_number(camera, "ymag")) return {.ortho = half};
  if (const auto fov = collada_number(camera, "yfov")) return {.fov = *fov};
  const auto half = collada_number(camera, "xmag");
  const double fov = collada_number(camera, "xfov").value_or(45);
  const auto aspect = collada_number(camera, "aspect_ratio");
  if (!aspect) return {.fov = fov, .ortho = half, .spans_width = true};
  if (half) return {.ortho = *half / *aspect};
  return {.fov = fov_of_slope(slope_of_fov(fov) / *aspect)};
}

// Assimp knows a node by its id, so each is given one.
std::vector<NodeFacts> collada_nodes(XmlElement& file) {
  std::map<std::string, ModelCamera, std::less<>> cameras;
  for (XmlElement* camera : file.all("camera")) {
    cameras["#" + std::string((*camera)["id"])] = to_collada_camera(*camera);
  }
  std::vector<NodeFacts> nodes;
  for (XmlElement* node : file.all("node")) {
    std::string& id = node->attributes["id"];
    const std::string name((*node)["name"].empty() ? id.empty() ? (*node)["sid"] : id
                                                   : (*node)["name"]);
    const std::string camera_name = id.empty() ? name : id;
    if (id.empty()) id = fmt::format("(node {})", nodes.size());
    NodeFacts& facts = nodes.emplace_back(NodeFacts{id, name});
    for (XmlElement& child : node->children) {
      if (child.name == "instance_camera" && cameras.contains(child["url"])) {
        facts.camera.emplace(cameras.find(child["url"])->second).name = camera_name;
      }
      if (child.name != "extra") continue;
      for (const XmlElement* visibility : child.all("visibility")) {
        const std::string_view value = trimmed(visibility->text);
        facts.is_hidden = facts.hides_children = value == "false" || as_number(value) == 0.0;
      }
    }
  }
  return nodes;
}

// Assimp 5.2 ignores the bindings of UVs, and takes a set's rank from the digits in its name.
void bind_uv_sets(XmlElement& file) {
  std::set<double> sets;
  for (const XmlElement* input : file.all("input")) {
    if ((*input)["semantic"] == "TEXCOORD") sets.insert(as_number((*input)["set"]).value_or(0));
  }
  std::map<std::string, std::ptrdiff_t> ranks;
  for (XmlElement* binding : file.all("bind_vertex_input")) {
    const auto set = sets.find(as_number((*binding)["input_set"]).value_or(0));
    ranks.emplace((*binding)["semantic"], set == sets.end() ? 0 : std::distance(sets.begin(), set));
    binding->name = "extra";
  }
  for (XmlElement* texture : file.all("texture")) {
    std::string& name = texture->attributes["texcoord"];
    name = std::to_string(ranks[name]);
  }
}

// Assimp gives the first material to a mesh that has none.
void bind_plain_material(XmlElement& file) {
  const auto add = [](XmlElement& parent, const char* text) {
    parent.children.push_back(read_xml(FileBytes(text)));
  };
  bool is_needed = false;
  for (const char* name : {"instance_geometry", "instance_controller"}) {
    for (XmlElement* instance : file.all(name)) {
      if (!instance->all("instance_material").empty()) continue;
      is_needed = true;
      std::erase_if(instance->children, [](auto& child) { return child.name == "bind_material"; });
      add(*instance, R"(<bind_material><technique_common><instance_material symbol="~" target="#~"/>
                        </technique_common></bind_material>)");
    }
  }
  if (!is_needed) return;
  add(file, R"(<library_effects><effect id="~"/></library_effects>)");
  add(file, R"(<library_materials><material id="~" name="DefaultMaterial">
               <instance_effect url="#~"/></material></library_materials>)");
}

// Assimp refuses a file that has a morph, so its base mesh takes its place. True if there was one.
bool drop_morphs(XmlElement& file) {
  std::map<std::string, std::string> bases;
  for (XmlElement* controller : file.all("controller")) {
    for (const XmlElement* morph : controller->all("morph")) {
      bases["#" + std::string((*controller)["id"])] = (*morph)["source"];
      controller->name = "extra";
    }
  }
  for (const auto& [name, key] : {std::pair{"skin", "source"}, {"instance_controller", "url"}}) {
    for (XmlElement* user : file.all(name)) {
      std::string& source = user->attributes[key];
      if (bases.contains(source)) source = bases[source];
    }
  }
  return !bases.empty();
}

}  // namespace

FileFacts prepare_collada(std::string& bytes) {
  FileFacts facts{FileFacts::Format::collada};
  const FileBytes original(std::exchange(bytes, {}));
  XmlElement file;
  try {
    file = read_xml(original);
  } catch (const InputError& error) {  // Assimp is less strict
    facts.warning = fmt::format("its cameras, names and visibility are left out: {}", error.what());
    bytes = to_utf8(original).view();
    return facts;
  }
  facts.nodes = collada_nodes(file);
  for (XmlElement* unit : file.all("unit")) unit->attributes.clear();
  bind_uv_sets(file);
  bind_plain_material(file);
  if (drop_morphs(file)) facts.warning = "its morph targets are left out";
  write_xml(file, bytes);
  return facts;
}

}  // namespace rc::models
