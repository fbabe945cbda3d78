// An object of a loaded scene, and its draws.
#pragma once

#include <string>
#include <vector>

#include "scenes/material.h"
#include "scenes/objects/draw_list.h"
#include "scenes/objects/pass.h"
#include "scenes/techniques/technique.h"

namespace rc {

struct Transform {
  dvec3 translate{0};
  dvec3 rotate{0};
  dvec3 scale{1};
};

// T Rx Ry Rz S.
dmat4 matrix_of(const Transform& transform);

// The triangles of one material.
struct Part {
  std::string name;  // empty if the object has only one part
  MeshHandle mesh;
  Animated<MaterialFactors> factors;

  // The rest serves techniques.
  Effect effect;
  bool is_translucent = false;
  std::optional<float> cutoff;  // it has holes where its alpha is below this
  TextureHandle alpha_map;      // the base map, if its alpha matters
};

struct Object {
  std::string label;
  Animated<Transform> transform;
  dmat4 initial_matrix{1};
  dmat4 placement{1};  // as in MeshAsset
  std::vector<Part> parts;
  bool is_model = false;

  std::vector<Animated<Pass>> passes;
  const Technique* technique = nullptr;  // unless there are passes
  Cull cull = Cull::none;
};

// Throws an InputError that starts with the object's label.
void draw_object(const Object& object, const View& view, DrawList& draws);

// Calls visit(position) for each vertex, taken from object space through `matrix`.
template <class Visit>
void for_each_vertex(const Object& object, const dmat4& matrix, Visit visit) {
  const dmat4 from_mesh = matrix * object.placement;
  for (const Part& part : object.parts) {
    for (const vec3& position : part.mesh->positions) visit(dvec3(from_mesh * dvec4(position, 1)));
  }
}

}  // namespace rc
