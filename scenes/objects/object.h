// An object of a loaded scene, and where it is in a frame.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/enum.h"
#include "scenes/box.h"
#include "scenes/material.h"
#include "scenes/meshes/edge_lines.h"
#include "scenes/meshes/mesh_library.h"
#include "scenes/objects/pass.h"
#include "scenes/techniques/technique.h"
#include "scenes/timeline.h"

namespace rc {

RC_ENUM(UpAxis, x, y, z)

struct Transform {
  dvec3 translate{0};
  dvec3 rotate{0};
  dvec3 scale{1};
  std::optional<dmat4> matrix;  // in place of those three; it may be projective
};

// T Rx Ry Rz S.
dmat4 matrix_of(const Transform& transform);

// What a technique makes of a mesh and its material.
struct Binding {
  MeshHandle mesh;  // the source's, as the technique needs it
  Effect effect;
  bool is_translucent = false;
  bool refracts = false;        // it then sees to its own alpha, and is not blended
  bool is_window = false;       // thin glass, which lets most light through
  std::optional<float> cutoff;  // it has holes where its alpha is below this
  TextureHandle alpha_map;      // the base map, if its alpha matters
};

// The primitives of one material. Under passes, only the mesh of its binding is set.
struct Part : Binding {
  std::string name;   // empty if the object has only one part
  std::string label;  // the object's, and then the name
  std::uint32_t id = 0;
  const ModelGeometry::Part* source = nullptr;
  Animated<MaterialFactors> factors;
  PassMaps maps;  // those that the object's passes or its shader ask for
};

struct Edges {
  vec4 color{0, 0, 0, 1};
  float width = 1;
  double angle = 30;
};

struct Object {
  // A frame reads these for every object, so they lie together, for prefetch_objects().
  const Technique* technique = nullptr;  // unless there are passes
  std::shared_ptr<const Shader> shader;  // with shader_technique()
  std::optional<Cull> cull;
  bool is_screen = false;  // it has no mesh of its own, and covers the picture
  bool is_still = true;    // its transform has no keys
  std::shared_ptr<const MeshAsset> asset;
  std::vector<Part> parts;
  std::optional<Node> clip;
  std::optional<Animated<Edges>> edges;
  dmat4 initial_matrix{1};
  dmat4 placement{1};  // from the parts' coordinates to object space

  std::string label;
  bool is_normalized = false;  // by `upright`
  std::optional<double> time;  // in seconds: where its clip is held, and its shaders start
  Animated<Transform> transform;
  dmat4 upright{1};              // from the coordinates of the mesh's file to object space
  std::vector<dvec3> clip_hull;  // with a clip: points whose hull holds it in every frame
  std::vector<Animated<Pass>> passes;
  Animated<Strokes> strokes;
  MeshHandle edge_lines;             // null if there are none, or if they change with the clip
  EdgeCorners edge_corners;          // in their place, if a shader moves the vertices
  std::vector<std::size_t> targets;  // the render targets that it shows

  bool is_model() const { return asset->is_model; }
  std::int64_t pass_count() const {
    return technique != nullptr ? technique->passes : std::ssize(passes);
  }
  bool is_physical() const { return technique != nullptr && technique->is_physical; }
  bool has_named_technique() const { return technique != nullptr && !shader; }
};

// Its own, or its passes'.
std::vector<const Shader*> shaders_of(const Object& object);

// The first of those that may move its vertices, or null.
const Shader* moving_shader_of(const Object& object);

// By its passes' units and its shaders.
std::set<MaterialMap> maps_used_by(const Object& object);

// False if there are none.
bool are_all_screens(std::span<const Object> objects);

struct PosedPart {
  const Part& part;
  const MeshHandle& mesh;
  dmat4 mesh_to_object;
};

// An object in one frame.
struct PosedObject {
  const Object* object = nullptr;
  dmat4 to_world{1};
  bool is_visible = true;                       // not scaled to nothing
  std::optional<ModelGeometry::Moment> moment;  // of its clip, with meshes ready to be drawn

  dmat4 file_to_world() const { return to_world * object->upright; }
  PosedPart part(std::size_t index) const;
  Pose pose_of(const PosedPart& posed, const View& view) const;
};

// Thousands of objects outgrow the cache, and waiting for one takes longer than posing it. A loop
// that is at `index` calls these, to have what it will soon need on its way.
void prefetch_objects(std::span<const Object> objects, std::size_t index);
void prefetch_parts(std::span<const Object> objects, std::size_t index);

// `turntable` is in world space, after the object's own transform. Throws InputError.
PosedObject pose_object(const Object& object, const Timeline& timeline, int frame,
                        const dmat4& turntable);

// Makes `upright` centre the bounds of the parts, in their first pose, and scale their longest side
// to 1. Throws InputError.
void normalize_bounds(Object& object);

// For Object::clip_hull.
std::vector<dvec3> hull_of_clip(const Object& object, const Timeline& timeline);

// In the parts' coordinates, throughout its clip.
Box box_of(const Object& object);

// A projective matrix may send a point to infinity or beyond, where it is never seen.
template <class Visit>
void visit_transformed(const dmat4& matrix, const dvec3& point, Visit& visit) {
  const dvec4 image = matrix * dvec4(point, 1);
  if (image.w == 1) {
    visit(dvec3(image));
  } else if (image.w > 0) {
    visit(dvec3(image) / image.w);
  }
}

// Calls visit(position) for each vertex, taken from object space through `matrix`.
template <class Visit>
void for_each_vertex(const Object& object, const dmat4& matrix, Visit visit) {
  const dmat4 from_parts = matrix * object.placement;
  for (const dvec3& point : object.clip_hull) visit_transformed(from_parts, point, visit);
  if (!object.clip_hull.empty()) return;
  for (const Part& part : object.parts) {
    const dmat4 from_mesh = from_parts * part.source->transform;
    for (const vec3& point : part.mesh->positions) visit_transformed(from_mesh, point, visit);
  }
}

}  // namespace rc
