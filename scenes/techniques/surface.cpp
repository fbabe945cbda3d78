#include "scenes/techniques/surface.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/box.h"

namespace rc {

void Surface::require(bool condition, std::string_view what) const {
  if (condition) return;
  context_.node.fail(fmt::format("the technique {}{} needs {}", context_.object.technique->name,
                                 part_.name, what));
}

void Surface::require_uvs() const {
  require(!part_.mesh->uvs.empty(),
          "UVs for its maps, and the mesh has none; add \"uvs\" to it, or use a technique that "
          "makes its own, such as object-linear or sphere-map");
}

void Surface::require_light() const {
  require(context_.has_light, "a light; add one to \"lights\"");
}

void Surface::add_tangents() {
  require(part_.mesh->topology == Topology::triangles,
          "triangles for its bumps, not lines or points");
  require_uvs();
  part_.mesh = context_.meshes.with_tangents(part_.mesh);
}

TextureSource& Surface::height_map() const {
  require(!material_.height_map->is_rendered(),
          "a height_map from a file or a pattern, not one that is rendered");
  return *material_.height_map;
}

TextureHandle Surface::base_map() const {
  TextureSource* map = material_.base_map;
  if (map == nullptr) return nullptr;
  require_uvs();
  return material_.alpha_mode == AlphaMode::opaque ? map->texture_without_alpha() : map->texture();
}

TextureUnit Surface::base_alpha() const {
  TextureUnit unit = combining(part_.alpha_map, CombineFunc::replace, CombineSource::previous,
                               CombineSource::previous);
  unit.alpha = TextureUnit().alpha;
  return unit;
}

EmbossMaps Surface::emboss_maps() {
  require(material_.height_map != nullptr,
          part_.mesh->uvs.empty() ? "a mesh with UVs, and a material.height_map"
                                  : "a height map; set material.height_map to a texture's name");
  add_tangents();
  return height_map().emboss_maps();
}

std::function<NormalMap(const MaterialFactors&)> Surface::normal_map() {
  require(material_.normal_map != nullptr || material_.height_map != nullptr,
          part_.mesh->uvs.empty()
              ? "a mesh with UVs, and a material.normal_map or material.height_map"
              : "bumps; set material.normal_map or material.height_map to a texture's name");
  add_tangents();
  if (material_.normal_map != nullptr) {
    return [texture = material_.normal_map->texture()](const MaterialFactors& factors) {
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

TextureHandle Surface::map_or_pattern(TextureSource* map, std::string_view pattern,
                                      Wrap wrap) const {
  if (map == nullptr) map = &context_.textures.of_pattern(pattern, {.wrap = {wrap, wrap}});
  return map->texture();
}

dvec4 Surface::height_plane(PlaneSpace space) {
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

TextureUnit combining(TextureHandle texture, CombineFunc func, CombineSource first,
                      CombineSource second) {
  TextureUnit unit{.texture = std::move(texture), .env = TextureEnv::combine};
  unit.rgb.combine = func;
  unit.rgb.sources = {first, second, CombineSource::constant};
  unit.alpha.combine = CombineFunc::replace;
  unit.alpha.sources[0] = CombineSource::previous;
  return unit;
}

}  // namespace rc
