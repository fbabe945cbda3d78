#include "scenes/techniques/part_resources.h"

#include <fmt/format.h>

#include "scenes/box.h"

namespace rc {

void PartResources::require(bool condition, std::string_view what) const {
  if (condition) return;
  context_.node.fail(fmt::format("the technique {}{} needs {}", context_.object.technique->name,
                                 part_.name, what));
}

void PartResources::require_uvs() const {
  require(!part_.mesh->uvs.empty(),
          "UVs for its maps, and the mesh has none; add \"uvs\" to it, or use a technique that "
          "makes its own, such as object-linear or sphere-map");
}

void PartResources::require_light() const {
  require(context_.around.has_light, "a light; add one to \"lights\"");
}

void PartResources::require_triangles() const {
  require(part_.mesh->topology == Topology::triangles,
          "triangles for its bumps, not lines or points");
}

void PartResources::add_tangents() {
  require_triangles();
  require_uvs();
  part_.mesh = context_.meshes.with_tangents(part_.mesh);
}

TextureSource& PartResources::height_map() const {
  TextureSource& heights = *material_.map(MaterialMap::height_map);
  require(!heights.is_rendered(),
          "a height_map from a file or a pattern, not one that is rendered");
  return heights;
}

TextureHandle PartResources::base_map() const {
  TextureSource* map = material_.map(MaterialMap::base_map);
  if (map == nullptr) return nullptr;
  require_uvs();
  return material_.alpha_mode == AlphaMode::opaque ? map->texture_without_alpha() : map->texture();
}

TextureUnit PartResources::base_alpha() const {
  TextureUnit unit = combining(part_.alpha_map, CombineFunc::replace, CombineSource::previous,
                               CombineSource::previous);
  unit.alpha = TextureUnit().alpha;
  return unit;
}

EmbossMaps PartResources::emboss_maps() {
  require(has(MaterialMap::height_map),
          part_.mesh->uvs.empty() ? "a mesh with UVs, and a material.height_map"
                                  : "a height map; set material.height_map to a texture's name");
  add_tangents();
  return height_map().emboss_maps();
}

std::function<NormalMap(const MaterialFactors&)> PartResources::normal_map() {
  require(has(MaterialMap::normal_map) || has(MaterialMap::height_map),
          part_.mesh->uvs.empty()
              ? "a mesh with UVs, and a material.normal_map or material.height_map"
              : "bumps; set material.normal_map or material.height_map to a texture's name");
  add_tangents();
  if (has(MaterialMap::normal_map)) {
    return [texture =
                material_.map(MaterialMap::normal_map)->texture()](const MaterialFactors& factors) {
      return NormalMap{texture, factors.flip_green};
    };
  }
  const float scale = material_.factors.initial().bump_scale;
  return [scale, texture = height_map().normal_map(scale),
          heights = height_map().heights()](const MaterialFactors& factors) {
    const bool has_moved = factors.bump_scale != scale;
    return NormalMap{has_moved ? make_normal_map(*heights, factors.bump_scale) : texture};
  };
}

TextureHandle PartResources::map_or_pattern(MaterialMap key, std::string_view pattern,
                                            Wrap wrap) const {
  TextureSource* map = material_.map(key);
  if (map == nullptr) map = &context_.textures.of_pattern(pattern, {.wrap = {wrap, wrap}});
  return map->texture();
}

dvec4 PartResources::height_plane(PlaneSpace space) {
  if (!context_.height_plane) {
    const Object& object = context_.object;
    Box box;
    for_each_vertex(object, space == PlaneSpace::world ? object.initial_matrix : dmat4(1),
                    [&](const dvec3& point) { box.add(point); });
    const double height = box.upper.y - box.lower.y;
    context_.height_plane =
        height > 0 ? dvec4(0, 1, 0, -box.lower.y) / height : dvec4(0, 0, 0, 0.5);
  }
  return *context_.height_plane;
}

}  // namespace rc
