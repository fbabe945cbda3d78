#include "raster/plan/draw_plan.h"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>

#include "frame/draw.h"

namespace rc::raster {
namespace {

static_assert(limits::sample_side <= 2 * widest_guard_band);

// The cofactors are the inverse transpose times the determinant, and exist for a flattened object.
// Of a projective matrix, Mesa inverts the whole.
mat3 normal_matrix_of(const mat4& modelview, NormalScaling scaling) {
  const dmat4 whole(modelview);
  const bool is_projective =
      glm::transpose(whole)[3] != dvec4(0, 0, 0, 1) && glm::determinant(whole) != 0;
  const glm::dmat3 m =
      is_projective ? glm::inverse(glm::dmat3(glm::inverse(whole))) : glm::dmat3(whole);
  const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]),
                             glm::cross(m[0], m[1]));
  const double determinant = glm::dot(m[0], cofactors[0]);
  double size = std::abs(determinant);
  if (scaling == NormalScaling::rescale) size = glm::length(cofactors[2]);  // section 2.11.3
  if (scaling == NormalScaling::normalize) {
    const dvec3 sizes = glm::abs(cofactors[0]) + glm::abs(cofactors[1]) + glm::abs(cofactors[2]);
    size = std::max({sizes.x, sizes.y, sizes.z});
  }
  return cofactors * ((determinant < 0 ? -1 : 1) / std::max(size, 1e-300));
}

ivec2 top_left(const Rect& rect, ivec2 pass_size) {
  return {rect.origin.x, pass_size.y - rect.origin.y - rect.size.y};
}

ViewportPlan plan_viewport(const Rect& viewport, const DepthRange& range, ivec2 pass_size) {
  const float lowest_z = range.clips_at_zero ? 0 : -1;
  return {.corner = top_left(viewport, pass_size),
          .size = viewport.size,
          // Wide enough that few triangles are clipped, and narrow enough to keep floats precise.
          .guard_band = glm::min(2.0F * widest_guard_band / vec2(viewport.size), 4.0F),
          .lowest_z = lowest_z,
          .near = range.near * max_depth,
          .depth_scale = (range.far - range.near) * max_depth / (1 - lowest_z)};
}

}  // namespace

bool plan_draw(const Draw& draw, ivec2 pass_size, DrawPlan& plan) {
  const Primitives& primitives = *draw.primitives;
  const Rect whole{ivec2(0), pass_size};
  const Rect viewport = draw.viewport.value_or(whole);
  if (primitives.count() == 0 || draw.instances == 0 || intersection(viewport, whole).empty())
    return false;

  // A point shows whole or not at all, by where its centre is.
  const bool is_points = primitives.topology == Topology::points;
  const Rect bounds =
      intersection(intersection(whole, draw.scissor.value_or(whole)), is_points ? whole : viewport);
  plan.to_clip = draw.projection * draw.modelview;
  if (bounds.empty()) return false;
  const UserShaders& shaders = draw.state->shaders;
  if (shaders.has(shader::Stage::vertex) || draw.instances > 1) {  // bounds then say nothing
    plan.live_primitives.flags.clear();
    plan.live_vertices.flags.clear();
  } else {
    const Frustum frustum(plan.to_clip);
    if (primitives.bounds && !frustum.may_hold(*primitives.bounds)) return false;
    cull_clusters(primitives, frustum, plan.live_primitives, plan.live_vertices);
  }

  plan.primitives = &primitives;
  plan.instances = draw.instances;
  plan.first_instance = draw.first_instance;
  plan.triangles_per_id = draw.triangles_per_id;
  if (shaders.program && draw.id != 0) plan.to_eye = glm::inverse(dmat4(draw.projection));
  plan.modelview = draw.modelview;
  plan.projection = draw.projection;
  plan.normal_matrix = normal_matrix_of(draw.modelview, draw.state->normals);
  plan.viewport = plan_viewport(viewport, draw.depth_range, pass_size);
  if (draw.state->clamps_depth) {
    const auto [lowest, highest] = std::minmax(draw.depth_range.near, draw.depth_range.far);
    plan.viewport.clips_depth = false;
    plan.viewport.depth_bounds = glm::dvec2(lowest, highest) * double{max_depth};
  }
  // Where a line is cut shows in its end and its stipple, so only fills have a guard band.
  const bool is_filled =
      primitives.topology == Topology::triangles &&
      draw.state->polygons.mode == std::array{PolygonMode::fill, PolygonMode::fill};
  if (!is_filled) plan.viewport.guard_band = vec2(1);
  plan.bounds = {top_left(bounds, pass_size), top_left(bounds, pass_size) + bounds.size - 1};
  plan.id = draw.is_edges ? 0 : draw.id;
  plan.is_edges = draw.is_edges;
  plan.gbuffer_offset = draw.gbuffer_offset.value_or(draw.state->polygons.offset);
  plan.samples_passed = draw.samples_passed.get();
  plan.is_trimmed = bounds != whole || plan.samples_passed != nullptr;
  return true;
}

ShadedPrimitive assemble_primitive(const DrawPlan& draw, const Geometry& geometry,
                                   std::uint32_t first_slot, std::uint32_t number) {
  const Primitives& input = *draw.primitives;
  ShadedPrimitive primitive{.count = vertices_per_primitive(input.topology),
                            .edges = input.edge_flags.empty() ? 0b111U : input.edge_flags[number]};
  const std::size_t first = number * (input.topology == Topology::line_strip ? 1 : primitive.count);
  const dmat4 modelview(draw.modelview);
  const dmat4 projection(draw.projection);
  for (std::size_t i = 0; i < primitive.count; ++i) {
    const std::size_t index = input.vertex_of(first + i);
    const Slot* slots = &geometry.slots[first_slot + index * draw.state->slots_per_vertex()];
    if (draw.state->vertex_shader) {
      primitive.vertices[i] = {std::bit_cast<vec4>(slots[draw.state->clip_slot]), {}, slots};
      continue;
    }
    const dvec4 eye = modelview * dvec4(input.attributes[attribute::position][index]);
    primitive.vertices[i] = {projection * eye, eye, slots};
  }
  return primitive;
}

}  // namespace rc::raster
