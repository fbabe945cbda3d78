#include "raster/renderer.h"

#include <algorithm>
#include <bit>

#include "raster/clipping.h"
#include "raster/pipeline.h"

namespace rc::raster {
namespace {

// As plan_feedback() lays a vertex out.
constexpr int front_colors_slot = 1;
constexpr int back_colors_slot = 2;
constexpr int first_texcoords_slot = 3;

vec4 window_of(const dvec4& clip, const Rect& viewport, const DepthRange& range) {
  const dvec3 ndc = dvec3(clip) / clip.w;
  const double depth = range.clips_at_zero ? ndc.z : (ndc.z + 1) / 2;
  return {viewport.origin.x + (ndc.x + 1) * viewport.size.x / 2,
          viewport.origin.y + (ndc.y + 1) * viewport.size.y / 2,
          range.near + depth * (range.far - range.near), clip.w};
}

// Equation 2.6.
bool is_back_face(const ClippedPrimitive& polygon, FrontFace front_face) {
  double area = 0;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const dvec4& a = polygon.vertices[i].clip;
    const dvec4& b = polygon.vertices[(i + 1) % polygon.count].clip;
    area += (a.x * b.y - b.x * a.y) / (a.w * b.w);
  }
  return (front_face == FrontFace::ccw ? area : -area) <= 0;
}

FeedbackVertex feedback_vertex(const StatePlan& state, const ClippedPrimitive& primitive,
                               const ClipVertex& vertex, bool is_back) {
  std::vector<Slot> slots(state.slots_per_vertex());
  write_varyings(state, primitive, vertex, slots.data());
  const auto [primary, secondary] = std::bit_cast<std::array<FixedColor, 2>>(
      slots[is_back ? back_colors_slot : front_colors_slot]);
  FeedbackVertex result{
      .eye = vertex.eye, .color = primary.to_floats(), .secondary_color = secondary.to_floats()};
  for (std::size_t unit = 0; unit < state.uniforms.coordinates.size(); ++unit) {
    result.texcoords[unit] = std::bit_cast<vec4>(slots[first_texcoords_slot + unit].words);
  }
  return result;
}

}  // namespace

Renderer::Renderer(std::string_view simd, Threads& threads)
    : pipeline_(std::make_unique<Pipeline>(simd, threads)) {}

Renderer::~Renderer() = default;

void Renderer::run(const Frame& frame) { pipeline_->run(frame, nullptr); }

std::vector<FeedbackPrimitive> Renderer::feedback(const Draw& draw, ivec2 pass_size) {
  // Nothing here depends on where the viewport is, or on whether it has any pixels.
  Draw unbounded = draw;
  unbounded.viewport = unbounded.scissor = std::nullopt;
  unbounded.instances = 1;
  StatePlan state;
  DrawPlan plan{.state = &state};
  if (!plan_draw(unbounded, ivec2(1), plan)) return {};
  plan.viewport.guard_band = vec2(1);
  plan_feedback(*draw.state, pipeline_->buffers(), state);
  const Geometry& geometry = pipeline_->shade_vertices(plan);

  const Rect viewport = draw.viewport.value_or(Rect{ivec2(0), pass_size});
  const PolygonRasterization& polygons = draw.state->polygons;
  const bool has_faces = draw.primitives->topology == Topology::triangles;
  std::vector<FeedbackPrimitive> results;
  for (std::size_t number = 0; number < draw.primitives->count(); ++number) {
    const ClippedPrimitive primitive =
        clip_primitive(assemble_primitive(plan, geometry, plan.first_slot, number), plan);
    const bool is_back = has_faces && is_back_face(primitive, polygons.front_face);
    const bool is_culled = has_faces && polygons.cull == (is_back ? Cull::back : Cull::front);
    if (primitive.count == 0 || is_culled) continue;
    results.push_back({number, is_back});
    for (const ClipVertex& vertex : std::span(primitive.vertices).first(primitive.count)) {
      results.back().vertices.push_back(feedback_vertex(state, primitive, vertex, is_back));
      results.back().vertices.back().window = window_of(vertex.clip, viewport, draw.depth_range);
    }
  }
  return results;
}

void update_layouts(Texels& texels, int level, int layer, const Rect& area) {
  texels.layouts.update<TexelStore, Rim>(
      [&](TexelStore& store) { store.update(texels, level, layer, area); });
}

}  // namespace rc::raster
