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
  const std::set<MaterialMap> used = maps_used_by(object);
  const std::vector<const Shader*> shaders = shaders_of(object);
  for (const auto& [key, value] : material.members()) {
    const auto is_this = [name = key](MaterialMap map) { return name_of(map) == name; };
    const auto reads_this = [name = key](const Shader* shader) {
      return shader->reads_material(name);
    };
    if (std::ranges::any_of(shaders, reads_this)) continue;
    if (object.shader) {
      if (key == "diffuse") continue;  // its alpha makes the object translucent
      value.warn(
          fmt::format(R"(the shader does not read this; make "{}" the value of a uniform)", key));
    } else if (object.technique == nullptr && key.ends_with("_map")) {
      if (std::ranges::any_of(used, is_this)) continue;
      value.warn(
          R"(only techniques read this; give the texture to a pass's "units", or name it as one's "map")");
    } else if (!names_technique && ((key == "height_map" && !object.is_physical()) ||
                                    key == "ramp_map" || key == "sphere_map")) {
      value.warn("the default technique does not read this; give the object a \"technique\"");
    } else if (!object.is_physical() && is_physical_key(key)) {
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
      object.is_physical() || std::ranges::any_of(maps_used_by(object), is_physical);
  return needs_all ? MapChoice::all : MapChoice::classic;
}

// All but its parts, which need the meshes built.
void read_object(const Node& node, MeshLibrary& meshes, TextureLibrary& textures,
                 ShaderReader shaders, PartSelector& selector, Object& object) {
  Section<Transform> section(node);
  const auto mesh = section.find("mesh");
  const auto find_for_mesh = [&](std::string_view key) {
    const std::optional<Node> value = section.find(key);
    if (value && !mesh)
      value->warn("changes nothing, since an object without a mesh covers the picture");
    return mesh ? value : std::nullopt;
  };
  const auto material = section.find("material");
  const auto technique = section.find("technique");
  const auto shader = section.find("shader");
  const auto time = section.find("time");
  const auto cull = find_for_mesh("cull");
  const auto passes = section.find("passes");
  const auto up = find_for_mesh("up");
  const auto normalize = find_for_mesh("normalize");
  const auto edges = find_for_mesh("edges");
  const auto line_width = find_for_mesh("line_width");
  const auto point_size = find_for_mesh("point_size");
  const auto only = find_for_mesh("only");
  const auto hide = find_for_mesh("hide");
  const auto variant = find_for_mesh("variant");
  object.clip = find_for_mesh("clip");
  object.transform = section.field("translate", &Transform::translate, read_vec3)
                         .field("rotate", &Transform::rotate, read_vec3)
                         .field("scale", &Transform::scale, read_scale)
                         .field("matrix", &Transform::matrix, read_matrix)
                         .finish();
  section.refuse_both({"translate", "rotate", "scale"}, {"matrix"});
  section.refuse_both({"technique", "shader"}, {"passes"});
  section.refuse_both({"technique"}, {"shader"});
  if (time) object.time = time->number();
  if (passes && cull) cull->fail("goes with a technique; give each of the passes its own");
  object.is_still = !object.transform.moves();
  object.initial_matrix = matrix_of(object.transform.initial());
  object.strokes = read_strokes(line_width, point_size);
  if (up) object.upright = read_upright(*up);
  object.is_normalized = normalize && normalize->boolean();
  if (edges && read_switch(*edges)) object.edges = read_edges(*edges);
  shaders.has_edges = object.edges.has_value();
  if (shader) {
    object.shader = shaders.read(*shader);
    object.technique = &shader_technique();
  }
  if (passes) {
    for (const Node& pass : passes->list())
      object.passes.push_back(read_pass(pass, textures, shaders));
    if (object.passes.empty()) passes->fail("needs at least one pass");
  }
  if (technique) object.technique = &techniques()[technique->choice(technique_names())];
  if (cull) object.cull = read_enum<Cull>(*cull);
  object.targets = textures.take_named_targets();
  const bool has_shaders = !shaders_of(object).empty();
  if (!mesh && !has_shaders) node.fail(R"(needs a "mesh", such as "cube")");
  if (time && !object.clip && !has_shaders)
    time->warn("changes nothing without a clip (--animation) or a shader");
  object.is_screen = !mesh;
  if (object.is_screen) {
    for (const char* key : {"translate", "rotate", "scale", "matrix"}) find_for_mesh(key);
  }
  const ModelOptions options{.maps = maps_needed_by(object, material),
                             .warns_of_omissions = !has_shaders};
  object.asset = mesh ? meshes.read(*mesh, options, object.clip, variant) : meshes.screen();
  if (only || hide) object.asset = selector.select(object.asset, only, hide);
  if (object.technique == nullptr && !passes) {
    object.technique =
        &technique_named(object.asset->maps == MapChoice::all ? "pbr" : "blinn-phong");
  }
  if (material) warn_of_unread_keys(*material, object, technique.has_value());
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
  if (object.is_normalized) normalize_bounds(object);
  object.placement = object.upright * object.asset->placement;
  read_parts(context, first_id);
  for (const std::size_t target : context.textures.take_named_targets())
    object.targets.push_back(target);
  if (!object.edges || object.clip) return;
  const double angle = object.edges->initial().angle;
  if (moving_shader_of(object) != nullptr) {
    object.edge_corners = edge_corners(*object.asset, angle);
  } else {
    object.edge_lines = context.meshes.edges_of(object.asset, angle);
  }
}

}  // namespace

std::vector<Object> read_objects(const Node& list, MeshLibrary& meshes, TextureLibrary& textures,
                                 const ShaderReader& shaders, const ObjectSurroundings& around) {
  const std::vector<Node> nodes = list.list(0, limits::draws, "objects");
  std::vector<Object> objects;
  objects.reserve(nodes.size());
  Workload workload;
  PartSelector selector;
  for (const Node& node : nodes) {
    read_object(node, meshes, textures, shaders, selector, objects.emplace_back());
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
