#include "scenes/objects/object_draws.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scenes/cameras/camera.h"
#include "scenes/meshes/edge_lines.h"
#include "scenes/objects/depth_order.h"
#include "scenes/shaders/shader.h"

namespace rc {
namespace {

// What only marks the stencil buffer, or only tints what is there, is no surface.
bool makes_a_surface(const FragmentOps& ops) {
  return ops.depth.write || (!ops.blend && ops.color_mask != std::array<bool, 4>{});
}

void draw_by_passes(const PosedObject& posed, const View& view, DrawList& draws) {
  const Object& object = *posed.object;
  for (std::size_t i = 0; i < object.passes.size(); ++i) {
    const Animated<Pass>& animated = object.passes[i];
    const std::optional<Pass> moved =
        animated.moves() ? std::optional(animated.at(view.time)) : std::nullopt;
    const Pass& pass = moved ? *moved : animated.initial();
    Strokes strokes = object.strokes.at(view.time);
    if (pass.line_width) strokes.line_width = pass.line_width;
    if (pass.point_size) strokes.point_size = pass.point_size;
    if (pass.point_attenuation) strokes.point_size = strokes.point_size.value_or(1);
    for (std::size_t k = 0; k < object.parts.size(); ++k) {
      const PosedPart posed_part = posed.part(k);
      const Part& part = posed_part.part;
      const Pose pose = posed.pose_of(posed_part, view);
      const MaterialFactors factors = part.factors.at(view.time);
      DrawState state = state_of(pass, factors.for_fixed_function(), part.maps, view, pose);
      if (glm::determinant(glm::dmat3(pose.mesh_to_object)) < 0) {  // a node mirrors its mesh
        state.polygons.front_face =
            pass.front_face == FrontFace::ccw ? FrontFace::cw : FrontFace::ccw;
      }
      apply_strokes(strokes, posed_part, pose, view, state);
      std::optional<PolygonOffset> own_offset;
      if (object.edges && view.offset_under_edges) {
        own_offset = state.polygons.offset;
        state.polygons.offset.factor += view.offset_under_edges->factor;
        state.polygons.offset.units += view.offset_under_edges->units;
      }
      PrimitivesHandle primitives = primitives_of(posed_part.mesh);
      if (pass.shader) {
        apply_shader(*pass.shader, {view, pose, factors, object.time.value_or(0)}, part.maps,
                     primitives, state);
      }
      Draw& draw =
          draws.add(fmt::format("{}.passes[{}]{}", object.label, i, part.name),
                    std::move(primitives), pose.mesh_to_eye, view.projection, std::move(state));
      if (view.writes_gbuffer && makes_a_surface(pass)) draw.id = part.id;
      draw.gbuffer_offset = own_offset;
    }
  }
}

WaitingParts draw_solid_parts(const PosedObject& posed, Canvas& canvas) {
  WaitingParts rest{&posed, canvas.waiting.size()};
  const auto add = [&](const dvec3& point) { rest.box.add(point); };
  for (std::size_t i = 0; i < posed.object->parts.size(); ++i) {
    const PosedPart part = posed.part(i);
    if (!part.part.is_translucent) {
      draw_by_technique(posed, part, canvas);
      continue;
    }
    const dmat4 to_eye = posed.pose_of(part, canvas.view).mesh_to_eye;
    const Box box = box_of(part.mesh->bounds());
    rest.parts.emplace_back((to_eye * dvec4(box.centre(), 1)).z, i);
    for (int corner = 0; corner < 8; ++corner) visit_transformed(to_eye, box.corner(corner), add);
  }
  return rest;
}

// Objects that overlap in depth keep the scene's order, in which a vessel follows what it holds.
void sort_back_to_front(std::vector<WaitingParts>& objects) {
  std::ranges::sort(objects, {}, [](const WaitingParts& object) { return object.box.lower.z; });
  for (auto first = objects.begin(); first != objects.end();) {
    auto end = first + 1;
    for (double front = first->box.upper.z; end != objects.end() && end->box.lower.z <= front;
         ++end)
      front = std::max(front, end->box.upper.z);
    std::ranges::sort(first, end, {}, &WaitingParts::turn);
    first = end;
  }
}

// It covers what was drawn before it and hides nothing after it, unless it has depths of its own.
void draw_screen(const Object& object, Canvas& canvas) {
  View view = canvas.view;
  look_through({.size = view.size,
                .position = dvec3(0, 0, 1),
                .target = dvec3(0),
                .ortho = 2,
                .near = 0,
                .far = 2},
               view);
  view.projection[0][0] = 1;
  const PosedObject posed{&object};
  if (!object.shader) return draw_by_passes(posed, view, canvas.draws);

  const PosedPart posed_part = posed.part(0);
  const Part& part = posed_part.part;
  const Pose pose = posed.pose_of(posed_part, view);
  const MaterialFactors factors = part.factors.at(view.time);
  DrawState state{
      .shading = FixedFunction{.color = factors.has_diffuse ? factors.diffuse : vec4(1)},
      .fog = view.fog};
  if (!object.shader->program->fragment().writes(shader::port::depth))
    state.ops.depth = {CompareFunc::always, false};
  if (!view.is_opaque) state.ops.blend = blend_over;
  PrimitivesHandle primitives = primitives_of(part.mesh);
  apply_shader(*object.shader, {view, pose, factors, object.time.value_or(0)}, part.maps,
               primitives, state);
  Draw& draw = canvas.draws.add(part.label, std::move(primitives), pose.mesh_to_eye,
                                view.projection, std::move(state));
  if (view.writes_gbuffer) draw.id = part.id;
}

DrawState state_of_edges(const Edges& edges, const View& view) {
  DrawState state{.shading = FixedFunction{.color = edges.color}, .fog = view.fog};
  state.lines.width = view.in_pass_pixels(edges.width);
  if (edges.color.a < 1) state.ops.blend = blend_over;
  return state;
}

// The lines go through the shader as the faces do, and are then painted.
void draw_moved_edges(const PosedObject& posed, const Shader& shader, const View& view,
                      DrawList& draws) {
  const Object& object = *posed.object;
  const Edges edges = object.edges->at(view.time);
  const EdgeCorners corners =
      posed.moment ? edge_corners(*object.asset, edges.angle, &*posed.moment) : object.edge_corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (corners[i].empty()) continue;
    const PosedPart part = posed.part(i);
    const auto indices = std::make_shared<std::vector<std::uint32_t>>();
    for (const std::uint32_t corner : corners[i]) indices->push_back(part.mesh->indices[corner]);
    const auto lines = variant_of(primitives_of(part.mesh));
    lines->topology = Topology::lines;
    replace_indices(indices, *lines);

    const Pose pose = posed.pose_of(part, view);
    PrimitivesHandle primitives = lines;
    DrawState state = state_of_edges(edges, view);
    apply_shader(
        shader, {view, pose, part.part.factors.at(view.time), object.time.value_or(0), edges.color},
        part.part.maps, primitives, state);
    Draw& draw = draws.add(object.label + ".edges" + part.part.name, std::move(primitives),
                           pose.mesh_to_eye, view.projection, std::move(state));
    draw.is_edges = true;
  }
}

void draw_edges(const PosedObject& posed, const View& view, DrawList& draws) {
  const Object& object = *posed.object;
  if (!object.edges || !view.offset_under_edges) return;
  if (const Shader* shader = moving_shader_of(object))
    return draw_moved_edges(posed, *shader, view, draws);
  const Edges edges = object.edges->at(view.time);
  const MeshHandle lines =
      posed.moment ? edge_lines(*object.asset, edges.angle, &*posed.moment) : object.edge_lines;
  if (!lines) return;
  Draw& draw = draws.add(object.label + ".edges", primitives_of(lines),
                         view.world_to_eye * posed.to_world * object.placement, view.projection,
                         state_of_edges(edges, view));
  draw.is_edges = true;
}

// Each point of a cloud is as wide as the gap to its neighbours looks from where it is.
PointRasterization points_that_close_up(double spacing, const Pose& pose, const View& view) {
  constexpr double overlap = 1.3;  // for rounding to pixels, and for the corners of a wide view
  const auto height = static_cast<float>(view.size.y);
  const double size = overlap * spacing * glm::length(dvec3(pose.mesh_to_eye[0])) *
                      view.projection[1][1] * view.in_pass_pixels(height) / 2;
  PointRasterization points{.min_size = view.in_pass_pixels(1)};
  points.max_size =
      std::min(points.max_size, view.in_pass_pixels(std::max(2.0F, std::floor(height / 32))));
  if (view.is_perspective()) {
    points.attenuation = {0, 0, std::clamp(1 / (size * size), 1e-30, 1e30)};
  } else {
    points.size = std::clamp(static_cast<float>(size), points.min_size, points.max_size);
  }
  return points;
}

}  // namespace

// A line's fragment has the depth of its axis, which is up to half its width away. Along a
// diagonal, a face is steeper by the root of 2 than the slope that GL multiplies. More would show
// hidden lines.
PolygonOffset offset_under_lines(float width) { return {0.7F * std::max(width, 1.0F) + 0.1F, 4}; }

void apply_strokes(const Strokes& strokes, const PosedPart& posed, const Pose& pose,
                   const View& view, DrawState& state) {
  state.lines.width = view.in_pass_pixels(strokes.line_width.value_or(1));
  const double spacing = posed.part.source->point_spacing;
  if (strokes.point_size || spacing <= 0) {
    state.points.size = view.in_pass_pixels(strokes.point_size.value_or(1));
    return;
  }
  PointRasterization points = points_that_close_up(spacing, pose, view);
  points.sprite = state.points.sprite;
  points.sprite_t_rises = state.points.sprite_t_rises;
  state.points = points;
}

void draw_object(const PosedObject& posed, Canvas& canvas) {
  const Object& object = *posed.object;
  if (object.is_screen || object.technique == nullptr) draw_waiting(canvas);
  if (object.is_screen) return draw_screen(object, canvas);
  if (!posed.is_visible) return;
  if (object.technique == nullptr) {
    draw_by_passes(posed, canvas.view, canvas.draws);
  } else if (WaitingParts rest = draw_solid_parts(posed, canvas); !rest.parts.empty()) {
    return canvas.waiting.push_back(std::move(rest));
  }
  draw_edges(posed, canvas.view, canvas.draws);
}

void draw_waiting(Canvas& canvas) {
  sort_back_to_front(canvas.waiting);
  for (auto& [posed, turn, parts, box] : canvas.waiting) {
    std::ranges::sort(parts);
    for (const auto& [depth, i] : parts) draw_by_technique(*posed, posed->part(i), canvas);
    draw_edges(*posed, canvas.view, canvas.draws);
  }
  canvas.waiting.clear();
}

}  // namespace rc
