#include "scenes/objects/object.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>

namespace rc {
namespace {

void draw_passes(const Object& object, const View& view, const Pose& pose, DrawList& draws) {
  for (std::size_t i = 0; i < object.passes.size(); ++i) {
    const Animated<Pass>& pass = object.passes[i];
    const std::optional<Pass> moved =
        pass.moves() ? std::optional(pass.at(view.time)) : std::nullopt;
    for (const Part& part : object.parts) {
      draws.add(fmt::format("{}.passes[{}]{}", object.label, i, part.name),
                primitives_of(part.mesh), pose.mesh_to_eye, view.projection,
                state_of(moved ? *moved : pass.initial(),
                         part.factors.at(view.time).for_fixed_function(), view, pose));
    }
  }
}

void blend_translucent(const Object& object, const Part& part, std::vector<TechniquePass>& passes) {
  if (passes.size() > 1) {
    throw InputError(fmt::format(
        "{}{}: {} draws several passes here, so it cannot be translucent; make diffuse opaque and "
        "give base_map the format \"rgb\", or use a technique of one pass, such as emboss-1pass "
        "or normal-map",
        object.label, part.name, object.technique->name));
  }
  passes[0].state.ops.blend = blend_over;
  if (!object.is_model) return;
  // A model's triangles come in no useful order. Clear texels must not hide what is drawn later,
  // and the far side of a closed part goes before its near side.
  passes[0].state.ops.alpha_test = AlphaTest{CompareFunc::greater, 0};
  if (object.cull != Cull::none) return;
  passes.push_back(passes[0]);
  passes[0].state.polygons.cull = Cull::front;
  passes[0].note = " (back faces)";
  passes[1].state.polygons.cull = Cull::back;
}

void cut_out(const Part& part, Instance& instance) {
  const AlphaTest test{CompareFunc::gequal, *part.cutoff};
  std::vector<TechniquePass>& passes = instance.passes;
  if (passes.size() == 1) {
    passes[0].state.ops.alpha_test = test;
  } else {  // the holes are cut in the depth buffer, once for all the passes
    for (TechniquePass& pass : passes) pass.state.ops.depth.func = CompareFunc::equal;
    TechniquePass& holes = instance.add(instance.unlit({modulating(part.alpha_map)}));
    holes.note = " (cut-out)";
    holes.state.ops.alpha_test = test;
    holes.state.ops.color_mask = {};
    std::rotate(passes.begin(), passes.end() - 1, passes.end());
  }
  if (instance.view.is_opaque || part.is_translucent) return;
  // What passes the test is solid, but writes the alpha that it was tested with.
  TechniquePass& solid = instance.add(FixedFunction{});
  solid.own_primitives().colors = {};
  solid.note = " (alpha)";
  solid.state.ops.depth.func = CompareFunc::equal;
  solid.state.ops.color_mask = {false, false, false, true};
}

void draw_part(const Object& object, const Part& part, const View& view, const Pose& pose,
               DrawList& draws) {
  Instance instance{view, pose, part.mesh, part.factors.at(view.time), object.is_model};
  part.effect(instance);
  std::vector<TechniquePass>& passes = instance.passes;
  for (std::size_t i = 0; passes.size() > 1 && i < passes.size(); ++i) {
    passes[i].note = fmt::format(" ({}, pass {})", object.technique->name, i + 1);
  }
  if (part.is_translucent) blend_translucent(object, part, passes);
  if (part.cutoff) cut_out(part, instance);
  const bool is_mirrored = glm::determinant(glm::dmat3(pose.mesh_to_eye)) < 0;
  for (TechniquePass& pass : passes) {
    if (object.cull != Cull::none) pass.state.polygons.cull = object.cull;
    if (is_mirrored) pass.state.polygons.front_face = FrontFace::cw;
    draws.add(object.label + part.name + pass.note, std::move(pass.primitives), pose.mesh_to_eye,
              view.projection, std::move(pass.state));
  }
}

// The solid parts, and then the translucent ones from back to front.
void draw_parts(const Object& object, const View& view, const Pose& pose, DrawList& draws) {
  std::vector<std::pair<double, const Part*>> translucent;
  for (const Part& part : object.parts) {
    if (part.is_translucent) {
      const Bounds& bounds = part.mesh->bounds();
      const dvec3 centre = (dvec3(bounds.lower) + dvec3(bounds.upper)) / 2.0;
      translucent.emplace_back((pose.mesh_to_eye * dvec4(centre, 1)).z, &part);
    } else {
      draw_part(object, part, view, pose, draws);
    }
  }
  std::ranges::sort(translucent);
  for (const auto& [depth, part] : translucent) draw_part(object, *part, view, pose, draws);
}

}  // namespace

dmat4 matrix_of(const Transform& transform) {
  dmat4 matrix(1);
  for (int axis = 0; axis < 3; ++axis) {
    if (transform.rotate[axis] == 0) continue;
    const double sine = sin_degrees(transform.rotate[axis]);
    const double cosine = cos_degrees(transform.rotate[axis]);
    dvec4& u = matrix[(axis + 1) % 3];  // a turn about one axis mixes only the other two
    dvec4& v = matrix[(axis + 2) % 3];
    std::tie(u, v) = std::pair(u * cosine + v * sine, v * cosine - u * sine);
  }
  // An object that is pressed flat keeps a sliver of thickness, and with it its normals.
  const dvec3 size = glm::abs(transform.scale);
  const double sliver = 1e-6 * std::max({size.x, size.y, size.z});
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= size[axis] == 0 ? sliver : transform.scale[axis];
  }
  matrix[3] = dvec4(transform.translate, 1);
  return matrix;
}

void draw_object(const Object& object, const View& view, DrawList& draws) {
  const dmat4 matrix =
      object.transform.moves() ? matrix_of(object.transform.at(view.time)) : object.initial_matrix;
  if (matrix[0] == dvec4(0)) return;  // scaled to nothing
  Pose pose{view.turntable * matrix, object.placement};
  pose.mesh_to_eye = view.world_to_eye * pose.object_to_world * object.placement;
  if (object.technique != nullptr) {
    draw_parts(object, view, pose, draws);
  } else {
    draw_passes(object, view, pose, draws);
  }
}

}  // namespace rc
