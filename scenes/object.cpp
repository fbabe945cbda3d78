#include "scenes/object.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>

namespace rc {
namespace {

Draw blank_draw(const Object& object, const Part& part, const View& view, const Pose& pose) {
  return {.label = object.label,
          .mesh = part.mesh,
          .modelview = pose.mesh_to_eye,
          .projection = view.projection};
}

void draw_passes(const Object& object, const View& view, const Pose& pose,
                 std::vector<Draw>& draws) {
  for (std::size_t i = 0; i < object.passes.size(); ++i) {
    const Animated<Pass>& pass = object.passes[i];
    const std::optional<Pass> moved =
        pass.moves() ? std::optional(pass.at(view.time)) : std::nullopt;
    for (const Part& part : object.parts) {
      Draw& draw = draws.emplace_back(blank_draw(object, part, view, pose));
      draw.label += fmt::format(".passes[{}]{}", i, part.name);
      apply_pass(moved ? *moved : pass.initial(), part.finish.at(view.time).for_fixed_function(),
                 view, pose, draw);
    }
  }
}

void blend_translucent(const Object& object, std::size_t first, std::vector<Draw>& draws) {
  if (draws.size() > first + 1) {
    throw InputError(fmt::format(
        "{}: {} draws several passes here, so it cannot be translucent; make diffuse opaque and "
        "give base_map the format \"rgb\", or use a technique of one pass, such as emboss-1pass "
        "or normal-map",
        draws[first].label, object.technique->name));
  }
  draws.back().ops.blend = blend_over;
  if (!object.is_model) return;
  // A model's triangles come in no useful order. Clear texels must not hide what is drawn later,
  // and the far side of a closed part goes before its near side.
  draws.back().ops.alpha_test = AlphaTest{CompareFunc::greater, 0};
  if (object.cull != Cull::none) return;
  draws.push_back(draws.back());
  draws[first].cull = Cull::front;
  draws[first].label += " (back faces)";
  draws.back().cull = Cull::back;
}

void cut_out(const Part& part, const Shot& shot, std::size_t first, std::vector<Draw>& draws) {
  const AlphaTest test{CompareFunc::gequal, *part.cutoff};
  if (draws.size() == first + 1) {
    draws.back().ops.alpha_test = test;
  } else {  // the holes are cut in the depth buffer, once for all the passes
    for (Draw& pass : std::span(draws).subspan(first)) pass.ops.depth.func = CompareFunc::equal;
    Draw& holes = shot.add(shot.unlit({modulating(part.alpha_map)}));
    holes.label += " (cut-out)";
    holes.ops.alpha_test = test;
    holes.ops.color_mask = {};
    std::rotate(draws.begin() + static_cast<std::ptrdiff_t>(first), draws.end() - 1, draws.end());
  }
  if (shot.view.is_opaque || part.is_translucent) return;
  // What passes the test is solid, but writes the alpha that it was tested with.
  const auto white = std::make_shared<const std::vector<vec4>>(part.mesh->colors.size(), vec4(1));
  Draw& solid = shot.add(FixedFunction{.colors = white->empty() ? nullptr : white});
  solid.label += " (alpha)";
  solid.ops.depth.func = CompareFunc::equal;
  solid.ops.color_mask = {false, false, false, true};
}

void draw_part(const Object& object, const Part& part, const View& view, const Pose& pose,
               std::vector<Draw>& draws) {
  Draw blank = blank_draw(object, part, view, pose);
  blank.label += part.name;
  blank.cull = object.cull;
  if (glm::determinant(glm::dmat3(pose.mesh_to_eye)) < 0) blank.front_face = FrontFace::cw;

  const Shot shot{view, pose, part.finish.at(view.time), object.is_model, blank, draws};
  const std::size_t first = draws.size();
  part.painter(shot);
  const std::size_t passes = draws.size() - first;
  if (part.is_translucent) blend_translucent(object, first, draws);
  for (std::size_t i = 0; passes > 1 && i < passes; ++i) {
    draws[first + i].label += fmt::format(" ({}, pass {})", object.technique->name, i + 1);
  }
  if (part.cutoff) cut_out(part, shot, first, draws);
}

// The solid parts, and then the translucent ones from back to front.
void draw_parts(const Object& object, const View& view, const Pose& pose,
                std::vector<Draw>& draws) {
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

void draw_object(const Object& object, const View& view, std::vector<Draw>& draws) {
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
