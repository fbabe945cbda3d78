#include "scenes/read/object_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "scenes/meshes/part_selector.h"
#include "scenes/read/part_reader.h"
#include "scenes/read/pass_reader.h"
#include "scenes/read/values.h"
#include "scenes/scene.h"

namespace rc {
namespace {

// What nothing reads would leave the object bare, with no word of why.
void warn_of_unread_keys(const Node& material, const Object& object, bool names_technique) {
  const std::vector<MaterialMap> used = maps_used_by(object.passes);
  for (const auto& [key, value] : material.members()) {
    const auto is_this = [name = key](MaterialMap map) { return name_of(map) == name; };
    if (object.technique == nullptr && key.ends_with("_map")) {
      if (std::ranges::any_of(used, is_this)) continue;
      value.warn(
          R"(only techniques read this; give the texture to a pass's "units", or name it as one's "map")");
    } else if (!names_technique && ((key == "height_map" && !object.is_physical()) ||
                                    key == "ramp_map" || key == "sphere_map")) {
      value.warn("the default technique does not read this; give the object a \"technique\"");
    } else if (!object.is_physical() &&
               (key.starts_with("metallic") || key == "occlusion_map" || key == "emission_map")) {
      value.warn("only the technique \"pbr\" reads this");
    }
  }
}

dmat4 read_upright(const Node& node) {
  switch (read_enum<UpAxis>(node)) {
    case UpAxis::x: return rotation(90, {0, 0, 1});
    case UpAxis::z: return rotation(-90, {1, 0, 0});
    case UpAxis::y: break;
  }
  return dmat4(1);
}

double read_crease_angle(const Node& node) { return Range{0, 180}.read(node); }

Animated<Edges> read_edges(const Node& node) {
  if (!node.is_object()) return {};
  return Section<Edges>(node)
      .field("color", &Edges::color, read_color)
      .field("width", &Edges::width, read_line_width)
      .field("angle", &Edges::angle, read_crease_angle)
      .finish();
}

Animated<Strokes> read_strokes(const std::optional<Node>& width, const std::optional<Node>& size) {
  Animated<Strokes> strokes;
  if (width)
    strokes.drive(read_line_width(*width), [](Strokes& all, double one) { all.line_width = one; });
  if (size)
    strokes.drive(read_point_size(*size), [](Strokes& all, double one) { all.point_size = one; });
  return strokes;
}

bool has_classic_key(const Node& material) {
  constexpr std::array keys{"ambient",  "specular",   "shininess", "emboss",
                            "ramp_map", "ramp_plane", "sphere_map"};
  Fields fields(material);
  return std::ranges::any_of(keys, [&](const char* key) { return fields.find(key).has_value(); });
}

// An object that has neither a technique nor passes leaves the choice to its model.
MapChoice maps_needed_by(const Object& object, const std::optional<Node>& material) {
  if (object.technique == nullptr && object.passes.empty()) {
    return material && has_classic_key(*material) ? MapChoice::classic : MapChoice::as_needed;
  }
  const auto is_physical = [](MaterialMap map) { return physical_role(map).has_value(); };
  const bool needs_all =
      object.is_physical() || std::ranges::any_of(maps_used_by(object.passes), is_physical);
  return needs_all ? MapChoice::all : MapChoice::classic;
}

// All but its parts, which need the meshes built.
void read_object(const Node& node, MeshLibrary& meshes, TextureLibrary& textures,
                 PartSelector& selector, Object& object) {
  Section<Transform> section(node);
  const auto mesh = section.find("mesh");
  const auto material = section.find("material");
  const auto technique = section.find("technique");
  const auto cull = section.find("cull");
  const auto passes = section.find("passes");
  const auto up = section.find("up");
  const auto edges = section.find("edges");
  const auto line_width = section.find("line_width");
  const auto point_size = section.find("point_size");
  const auto only = section.find("only");
  const auto hide = section.find("hide");
  object.clip = section.find("clip");
  object.transform = section.field("translate", &Transform::translate, read_vec3)
                         .field("rotate", &Transform::rotate, read_vec3)
                         .field("scale", &Transform::scale, read_scale)
                         .field("matrix", &Transform::matrix, read_matrix)
                         .finish();
  section.refuse_both({"translate", "rotate", "scale"}, {"matrix"});
  section.refuse_both({"technique"}, {"passes"});
  if (!mesh) node.fail(R"(needs a "mesh", such as "cube")");
  if (passes && cull) cull->fail("goes with a technique; give each of the passes its own");
  object.is_still = !object.transform.moves();
  object.initial_matrix = matrix_of(object.transform.initial());
  object.strokes = read_strokes(line_width, point_size);
  if (up) object.upright = read_upright(*up);
  if (edges && read_switch(*edges)) object.edges = read_edges(*edges);
  if (passes) {
    for (const Node& pass : passes->list()) object.passes.push_back(read_pass(pass, textures));
    if (object.passes.empty()) passes->fail("needs at least one pass");
  }
  if (technique) object.technique = &techniques()[technique->choice(technique_names())];
  if (cull) object.cull = read_enum<Cull>(*cull);
  object.targets = textures.take_named_targets();
  object.asset = meshes.read(*mesh, maps_needed_by(object, material), object.clip);
  if (only || hide) object.asset = selector.select(object.asset, only, hide);
  if (!technique && !passes) {
    object.technique =
        &technique_named(object.asset->maps == MapChoice::all ? "pbr" : "blinn-phong");
  }
  if (material) warn_of_unread_keys(*material, object, technique.has_value());
  object.placement = object.upright * object.asset->placement;
}

// The work of one frame, counted before the memory for it is taken.
struct Workload {
  std::int64_t triangles = 0;
  std::int64_t draws = 0;

  void add(const Object& object, const Node& node) {
    const std::int64_t passes = object.pass_count();
    triangles += passes * object.asset->triangles;
    draws += passes * std::ssize(object.asset->parts);
    if (triangles > limits::triangles) {
      node.fail(fmt::format("brings a frame to {} triangles, counting each pass; the limit is {}",
                            triangles, limits::triangles));
    }
    if (draws > limits::draws) {
      node.fail(fmt::format("brings a frame to {} draws; the limit is {}", draws, limits::draws));
    }
  }
};

void complete_object(ObjectContext context, std::uint32_t first_id) {
  Object& object = context.object;
  read_parts(context, first_id);
  for (const std::size_t target : context.textures.take_named_targets())
    object.targets.push_back(target);
  if (object.edges && !object.clip) {
    object.edge_lines = context.meshes.edges_of(object.asset, object.edges->initial().angle);
  }
}

}  // namespace

std::vector<Object> read_objects(const Node& list, MeshLibrary& meshes, TextureLibrary& textures,
                                 const ObjectSurroundings& around) {
  const std::vector<Node> nodes = list.list(0, limits::draws, "objects");
  std::vector<Object> objects;
  objects.reserve(nodes.size());
  Workload workload;
  PartSelector selector;
  for (const Node& node : nodes) {
    read_object(node, meshes, textures, selector, objects.emplace_back());
    workload.add(objects.back(), node);
  }
  selector.refuse_unmatched_globs();
  if (!objects.empty() && workload.draws == 0)
    list.fail(R"("only" and "hide" leave no part to draw)");
  meshes.build_shapes();
  std::uint32_t next_id = 1;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    objects[i].label = fmt::format("objects[{}]", i);
    complete_object({nodes[i], objects[i], meshes, textures, around}, next_id);
    next_id += objects[i].asset->all_parts().size();
  }
  return objects;
}

}  // namespace rc
