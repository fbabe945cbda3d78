// A part of an object, as a technique sees it while the scene loads.
#pragma once

#include <functional>
#include <optional>

#include "scenes/meshes/mesh_library.h"
#include "scenes/objects/object.h"
#include "scenes/techniques/instance.h"

namespace rc {

// What the rest of the scene means to an object that is being loaded.
struct ObjectSurroundings {
  bool has_light = true;  // some techniques need one
  vec4 background{0, 0, 0, 1};
};

// An object while its parts are made.
struct ObjectContext {
  const Node& node;
  Object& object;
  MeshLibrary& meshes;
  TextureLibrary& textures;
  ObjectSurroundings around;
  std::optional<dvec4> height_plane;  // found once for all the parts
};

struct NormalMap {
  TextureHandle texture;
  bool flip_green = false;
};

// What is asked for and missing is an InputError that says what to add.
class PartResources {
 public:
  PartResources(ObjectContext& context, Part& part, const PartMaterial& material)
      : context_(context), part_(part), material_(material) {}

  const PartMaterial& material() const { return material_; }
  const Object& object() const { return context_.object; }
  Part& part() { return part_; }
  TextureLibrary& textures() const { return context_.textures; }

  bool has(MaterialMap key) const { return material_.map(key) != nullptr; }
  TextureHandle base_map() const;  // null if there is none

  // A unit that takes only the base map's alpha. It has no texture if that would change nothing.
  TextureUnit base_alpha() const;

  // These two give the mesh tangents. The second derives a missing normal map from the height map.
  EmbossMaps emboss_maps();
  std::function<NormalMap(const MaterialFactors&)> normal_map();

  TextureHandle map_or_pattern(MaterialMap key, std::string_view pattern, Wrap wrap) const;

  // 0 at the object's lowest point and 1 at its highest, in the first frame.
  dvec4 height_plane(PlaneSpace space);

  void warn(std::string_view what) const { context_.node.warn(what); }
  void require_light() const;
  void require_uvs() const;
  void require_triangles() const;

 private:
  void require(bool condition, std::string_view what) const;
  void add_tangents();
  TextureSource& height_map() const;

  ObjectContext& context_;
  Part& part_;
  const PartMaterial& material_;
};

}  // namespace rc
