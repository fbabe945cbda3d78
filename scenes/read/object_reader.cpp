#include "scenes/read/object_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "scenes/read/values.h"
#include "scenes/techniques/surface.h"

namespace rc {
namespace {

// An object whose mesh and materials are yet to be made.
struct Draft {
  Object object;
  Node node;
  const MeshAsset* asset = nullptr;
  std::optional<Node> material;
};

// A map that nothing reads would leave the object bare, with no word of why.
void warn_of_unread_maps(const Node& material, bool has_passes) {
  for (const auto& [key, map] : material.members()) {
    if (has_passes && key.ends_with("_map")) {
      map.warn("only techniques read this; give the texture to a pass's \"units\"");
    } else if (key == "height_map" || key == "ramp_map" || key == "sphere_map") {
      map.warn("the default technique does not read this; give the object a \"technique\"");
    }
  }
}

Draft read_draft(const Node& node, MeshLibrary& meshes, TextureLibrary& textures) {
  Section<Transform> section(node);
  const auto mesh = section.find("mesh");
  const auto material = section.find("material");
  const auto technique = section.find("technique");
  const auto cull = section.find("cull");
  const auto passes = section.find("passes");
  Object object{.transform = section.field("translate", &Transform::translate, read_vec3)
                                 .field("rotate", &Transform::rotate, read_vec3)
                                 .field("scale", &Transform::scale, read_scale)
                                 .finish()};
  object.initial_matrix = matrix_of(object.transform.initial());
  if (!mesh) node.fail(R"(needs a "mesh", such as "cube")");
  if (passes && technique) node.fail(R"(has both "technique" and "passes"; keep one)");
  if (passes && cull) cull->fail("goes with a technique; give each of the passes its own");
  if (material && !technique) warn_of_unread_maps(*material, passes.has_value());
  if (passes) {
    for (const Node& pass : passes->list()) object.passes.push_back(read_pass(pass, textures));
    if (object.passes.empty()) passes->fail("needs at least one pass");
  } else {
    const std::vector<std::string_view> names = names_in(techniques());
    object.technique =
        &techniques()[technique ? technique->choice(names) : choose("blinn-phong", names)];
    if (cull) object.cull = read_enum<Cull>(*cull);
  }
  return {std::move(object), node, &meshes.read(*mesh), material};
}

// The work of one frame, counted before the memory for it is taken.
struct Workload {
  std::int64_t triangles = 0;
  std::int64_t draws = 0;

  void add(const Draft& draft) {
    const Object& object = draft.object;
    const std::int64_t passes =
        object.technique != nullptr ? object.technique->passes : std::ssize(object.passes);
    triangles += passes * draft.asset->triangles;
    draws += passes * std::ssize(draft.asset->parts);
    if (triangles > limits::triangles) {
      draft.node.fail(
          fmt::format("brings a frame to {} triangles, counting each pass; the limit is {}",
                      triangles, limits::triangles));
    }
    if (draws > limits::draws) {
      draft.node.fail(
          fmt::format("brings a frame to {} draws; the limit is {}", draws, limits::draws));
    }
  }
};

bool is_ever_translucent(const Animated<MaterialFactors>& factors) {
  return factors.initial().diffuse.a < 1 ||
         std::ranges::any_of(factors.key_times(),
                             [&](double time) { return factors.at(time).diffuse.a < 1; });
}

void decide_translucency(const SurfaceMaterial& material, Part& part) {
  if (material.base_map != nullptr && material.alpha_mode != AlphaMode::opaque &&
      !part.mesh->uvs.empty() && material.base_map->is_translucent()) {
    part.alpha_map = material.base_map->texture();
  }
  const bool by_diffuse = is_ever_translucent(material.factors);
  if (!part.alpha_map && !by_diffuse &&
      std::ranges::all_of(part.mesh->colors, [](const vec4& color) { return color.a >= 1; })) {
    return;
  }
  if (material.alpha_mode == AlphaMode::cut_out && !(by_diffuse && material.overrides_diffuse)) {
    part.cutoff = material.alpha_cutoff;
  } else {
    part.is_translucent = true;
  }
}

void warn_of_missing_uvs(const Draft& draft) {
  const auto has_uvs = [](const Part& part) { return !part.mesh->uvs.empty(); };
  if (std::ranges::any_of(draft.object.parts, has_uvs)) return;
  for (const Animated<Pass>& pass : draft.object.passes) {
    for (const PassUnit& unit : pass.initial().units) {
      if (unit.generators[0] || unit.generators[1]) continue;
      return draft.node.warn("the mesh has no \"uvs\", so a unit without texgen shows one texel");
    }
  }
}

Object complete(Draft draft, MeshLibrary& meshes, TextureLibrary& textures, bool has_light) {
  Object& object = draft.object;
  object.placement = draft.asset->placement;
  object.is_model = draft.asset->is_model;
  std::vector<SurfaceMaterial> materials;
  for (const MeshAsset::Part& source : draft.asset->parts) {
    materials.push_back(read_material(draft.material, *source.material, textures));
    const bool is_named = draft.asset->parts.size() > 1;
    object.parts.push_back({.name = is_named ? fmt::format(" (part \"{}\")", source.name) : "",
                            .mesh = source.mesh,
                            .factors = materials.back().factors});
  }
  if (object.technique == nullptr) {
    warn_of_missing_uvs(draft);
    return std::move(object);
  }
  ObjectContext context{draft.node, object, meshes, textures, has_light};
  for (std::size_t i = 0; i < materials.size(); ++i) {
    Part& part = object.parts[i];
    if (materials[i].overrides_diffuse) part.mesh = meshes.without_colors(part.mesh);
    decide_translucency(materials[i], part);
    Surface surface(context, part, materials[i]);
    part.effect = object.technique->prepare(surface);
  }
  return std::move(object);
}

}  // namespace

std::vector<Object> read_objects(const Node& list, MeshLibrary& meshes, TextureLibrary& textures,
                                 bool has_light) {
  std::vector<Draft> drafts;
  Workload workload;
  for (const Node& node : list.list(0, limits::draws, "objects")) {
    workload.add(drafts.emplace_back(read_draft(node, meshes, textures)));
  }
  meshes.build_shapes();
  std::vector<Object> objects;
  objects.reserve(drafts.size());
  for (Draft& draft : drafts) {
    draft.object.label = fmt::format("objects[{}]", objects.size());
    objects.push_back(complete(std::move(draft), meshes, textures, has_light));
  }
  return objects;
}

}  // namespace rc
