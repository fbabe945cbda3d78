#include "scenes/read/part_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "frame/pbr/color.h"
#include "scenes/shaders/shader.h"

namespace rc {
namespace {

// A model's points and lines that have no colour, and no normals to be shaded by, are white. That
// shows only on a dark background, and a transparent one may be laid over any.
std::shared_ptr<const ModelMaterial> material_that_shows(const ModelGeometry::Part& part,
                                                         const ObjectContext& context) {
  const ModelMaterial& file = *part.material;
  const bool has_color = !part.mesh->colors.empty() || file.base_map ||
                         (file.diffuse && (file.number || vec3(*file.diffuse) != vec3(1)));
  const vec4& background = context.around.background;
  const bool is_dark = background.a == 1 && glm::dot(vec3(background), {0.2F, 0.7F, 0.1F}) < 0.6F;
  if (!context.object.is_model() || !file.unlit || has_color || is_dark) return part.material;
  auto grey = std::make_shared<ModelMaterial>(file);
  grey->diffuse = vec4(vec3(0.4F), 1);
  grey->physical.set_base_color(linear_of(*grey->diffuse));
  return grey;
}

void decide_translucency(const PartMaterial& material, Part& part) {
  TextureSource* base_map = material.map(MaterialMap::base_map);
  if (base_map != nullptr && material.alpha_mode != AlphaMode::opaque && !part.mesh->uvs.empty() &&
      base_map->is_translucent()) {
    part.alpha_map = base_map->texture();
  }
  const bool by_diffuse = material.factors.is_ever(
      [](const MaterialFactors& factors) { return factors.diffuse.a < 1; });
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

void bind_technique(const PartMaterial& material, Part& part, ObjectContext& context) {
  const Technique& technique = *context.object.technique;
  if (material.overrides_diffuse) part.mesh = context.meshes.without_colors(part.mesh);
  decide_translucency(material, part);
  PartResources resources(context, part, material);
  const bool is_unlit = material.file->unlit && !technique.is_physical && !context.object.shader;
  part.effect = (is_unlit ? technique_named("unlit") : technique).prepare(resources);
}

PassMap pass_map_of(const ModelMap& map, TextureLibrary& textures) {
  mat4 matrix(glm::dmat2(map.uv_transform));
  matrix[3] = vec4(map.uv_transform[2].x, map.uv_transform[2].y, 0, 1);
  return {textures.of_model(map).texture(), map.uv_set, matrix};
}

std::optional<PassMap> find_pass_map(MaterialMap key, const PartMaterial& material,
                                     TextureLibrary& textures) {
  const ModelMaterial& file = *material.file;
  if (key == MaterialMap::height_map && file.height_map && !material.is_given("height_map")) {
    return pass_map_of(*file.height_map, textures);
  }
  if (TextureSource* source = material.map(key)) {
    const bool is_solid = key == MaterialMap::base_map && material.alpha_mode == AlphaMode::opaque;
    return PassMap{is_solid ? source->texture_without_alpha() : source->texture()};
  }
  const auto role = physical_role(key);
  if (!role || !file.physical.maps.contains(*role)) return std::nullopt;
  return pass_map_of(file.physical.maps.at(*role), textures);
}

// A shader's normal map may be made from heights, and it is looked up at the UVs as they are.
std::optional<PassMap> find_shader_map(MaterialMap key, const PartMaterial& material,
                                       const ObjectContext& context) {
  std::optional<PassMap> map = find_pass_map(key, material, context.textures);
  TextureSource* heights = material.map(MaterialMap::height_map);
  if (!map && key == MaterialMap::normal_map && heights != nullptr && !heights->is_rendered()) {
    map = PassMap{heights->normal_map(material.factors.initial().bump_scale)};
  }
  if (map && (map->uv_set != 0 || map->matrix != mat4(1))) {
    context.node.warn(fmt::format(
        "the model gives a {} UVs or a transform of its own, which the shader must apply",
        name_of(key)));
  }
  return map;
}

// A part that lacks a map gets one that changes nothing, so that its units keep their numbers.
void bind_pass_maps(const std::vector<PartMaterial>& materials, ObjectContext& context) {
  Object& object = context.object;
  for (const MaterialMap key : maps_used_by(object)) {
    const bool is_for_shader = std::ranges::any_of(shaders_of(object), [&](const Shader* shader) {
      return shader->reads_material(name_of(key));
    });
    const Rgba8 neutral = key == MaterialMap::normal_map     ? Rgba8(128, 128, 255, 255)
                          : key == MaterialMap::emission_map ? Rgba8(0, 0, 0, 255)
                                                             : Rgba8(255);
    bool is_found = false;
    for (std::size_t i = 0; i < materials.size(); ++i) {
      const std::optional<PassMap> map = is_for_shader
                                             ? find_shader_map(key, materials[i], context)
                                             : find_pass_map(key, materials[i], context.textures);
      object.parts[i].maps[key] = map ? *map : PassMap{context.textures.of_color(neutral)};
      is_found = is_found || map;
    }
    if (!is_found)
      context.node.warn(fmt::format("a {} takes the {}, but the material has none",
                                    is_for_shader ? "sampler" : "unit", name_of(key)));
  }
}

void check_uv_sets(const Object& object, const Node& node) {
  const auto has = [&](std::vector<vec2> MeshData::*set) {
    return std::ranges::any_of(object.parts,
                               [&](const Part& part) { return !(*part.mesh.*set).empty(); });
  };
  bool lacks_uvs = false;
  for (const Animated<Pass>& pass : object.passes) {
    for (const PassUnit& unit : pass.initial().units) {
      if (unit.uv_set == 1 && !has(&MeshData::uvs2)) {
        node.fail(R"(a unit has "uv_set": 1, but the mesh has no second UV set, "uvs2")");
      }
      const bool makes_its_own = unit.generators[0] || unit.generators[1] || unit.point_sprite;
      lacks_uvs = lacks_uvs || (unit.uv_set == 0 && !makes_its_own && !has(&MeshData::uvs));
    }
  }
  if (lacks_uvs) node.warn("the mesh has no \"uvs\", so a unit without texgen shows one texel");
}

// Makes the tangents that the shader reads, and warns of what no part has.
void prepare_attributes(const ShaderProgram& program, ObjectContext& context) {
  std::vector<Part>& parts = context.object.parts;
  if (program.uses_attribute(attribute::tangent)) {
    for (Part& part : parts) {
      if (part.mesh->topology == Topology::triangles && !part.mesh->uvs.empty())
        part.mesh = context.meshes.with_tangents(part.mesh);
    }
  }
  for (const MeshAttribute& wanted : mesh_attributes) {
    const auto has_it = [&](const Part& part) {
      return static_cast<bool>(part.mesh->primitives().attributes[wanted.number]);
    };
    if (wanted.number == attribute::color || !program.uses_attribute(wanted.number) ||
        std::ranges::any_of(parts, has_it))
      continue;
    context.node.warn(
        fmt::format("the shader reads {}, but the mesh has none, so all its vertices get the same",
                    wanted.name));
  }
}

// What `pbr` would take from the model, for a uniform that asks.
void add_physical_factors(const PhysicalMaterial& file, Animated<MaterialFactors>& factors) {
  factors.then(
      [metallic = file.metallic, ior = file.ior](MaterialFactors& values, double /*time*/) {
        values.metallic = values.metallic.value_or(metallic);
        values.ior = values.ior.value_or(ior);
      });
}

}  // namespace

void read_parts(ObjectContext& context, std::uint32_t first_id) {
  Object& object = context.object;
  if (object.asset->parts.empty()) return;
  const std::optional<Node> material = Fields(context.node).find("material");
  const bool are_named = object.asset->all_parts().size() > 1;
  const std::vector<const Shader*> shaders = shaders_of(object);
  std::vector<PartMaterial> materials;
  for (const ModelGeometry::Part& source : object.asset->parts) {
    materials.push_back(read_material(material, material_that_shows(source, context),
                                      object.is_physical() || !shaders.empty(), context.textures));
    Part& part = object.parts.emplace_back();
    if (are_named) part.name = fmt::format(" (part \"{}\")", source.name);
    part.label = object.label + part.name;
    part.id = first_id + source.number;
    part.source = &source;
    part.mesh = source.mesh;
    part.factors = materials.back().factors;
    if (!shaders.empty()) add_physical_factors(source.material->physical, part.factors);
  }
  for (const Shader* shader : shaders) prepare_attributes(*shader->program, context);
  if (object.shader) bind_pass_maps(materials, context);
  if (object.technique == nullptr) {
    check_uv_sets(object, context.node);
    return bind_pass_maps(materials, context);
  }
  // A technique may work on every vertex, so parts that share a mesh share that work too.
  std::map<std::pair<MeshHandle, const ModelMaterial*>, const Binding*> bound;
  for (std::size_t i = 0; i < materials.size(); ++i) {
    Part& part = object.parts[i];
    const auto [first, is_new] = bound.try_emplace({part.mesh, part.source->material.get()}, &part);
    if (is_new) {
      bind_technique(materials[i], part, context);
    } else {
      static_cast<Binding&>(part) = *first->second;
    }
  }
}

}  // namespace rc
