// One stage lights both vertices and fragments, and a probe watches only fragments. So each vertex
// is drawn again, as a point that is lit per pixel.
#include "raster/explain/vertex_lighting.h"

#include "raster/plan/shading.h"

namespace rc::raster {
namespace {

Draw lit_point(const Draw& draw, std::uint32_t vertex, bool is_back) {
  const Shading& shading = draw.state->shading;
  const auto* own_model = std::get_if<LightingModel>(&shading);
  LightingModel model = own_model != nullptr ? *own_model : LightingModel{*lighting_of(shading)};
  Lighting& lighting = model.lighting;
  const bool is_reversed = is_back && lighting.two_side;
  if (is_reversed) lighting.material = lighting.back_material.value_or(lighting.material);
  model.per_pixel = true;

  const auto point = std::make_shared<Primitives>(Primitives{Topology::points, 1});
  for (const int number : {attribute::position, attribute::normal, attribute::color}) {
    const Attribute& values = draw.primitives->attributes[number];
    vec4 value = values ? values[vertex] : number == attribute::normal ? vec4(0, 0, 1, 1) : vec4(1);
    if (number == attribute::normal && is_reversed) value = -value;
    point->attributes[number] = point->own(std::vector{value});
  }
  mat4 to_centre(0);
  to_centre[3][3] = 1;
  return {.primitives = point,
          .modelview = draw.modelview,
          .projection = to_centre,
          .state = DrawState{model}};
}

}  // namespace

void record_vertex_lighting(Pipeline& pipeline, const Draw& draw, FragmentRecord& fragment) {
  const DrawState& state = *draw.state;
  // A pixel's normal is always normalised, so it cannot stand for one that is not.
  if (lighting_of(state.shading) == nullptr || is_lit_per_pixel(state.shading) ||
      state.normals != NormalScaling::normalize || state.shaders.program) {
    return;
  }
  const Primitives& primitives = *draw.primitives;
  const std::size_t count = vertices_per_primitive(primitives.topology);
  const std::size_t first =
      fragment.triangle * (primitives.topology == Topology::line_strip ? 1 : count);
  for (std::size_t element = first; element < first + count; ++element) {
    const std::uint32_t vertex = primitives.vertex_of(element);
    Frame frame{.size = ivec2(1)};
    frame.add_picture_pass({lit_point(draw, vertex, !fragment.front_facing)});
    SampleHistory history;
    Probe probe(ivec2(0), 1, 0, history);
    pipeline.probe(frame, frame.passes[0], {&probe, 1});
    for (const FragmentRecord& point : history.fragments) {
      for (const LightRecord& light : point.lights)
        fragment.lights.emplace_back(light).vertex = vertex;
    }
  }
}

}  // namespace rc::raster
