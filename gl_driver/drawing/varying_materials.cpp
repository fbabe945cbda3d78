#include "gl_driver/drawing/varying_materials.h"

#include <algorithm>
#include <utility>

#include "gl_driver/context.h"
#include "gl_driver/drawing/draw_state.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

// The block with the lit colours of one side, 0 being the front.
PrimitivesHandle with_lit_colors(Context& c, const PrimitivesHandle& block,
                                 std::span<const MaterialRun> runs, int side) {
  // The vertices are points that are all in view. Points show their fronts.
  Draw draw = vertex_processing(c);
  draw.projection = mat4(0);
  draw.projection[3].w = 1;
  draw.state.edit().clip_planes.clear();
  std::vector<vec3> normals(block->vertex_count);
  for (std::size_t i = 0; i < normals.size(); ++i) {
    normals[i] = side == 0 ? block->attributes[attribute::normal][i]
                           : -block->attributes[attribute::normal][i];
  }

  std::vector<vec4> colors(block->vertex_count, vec4(0));
  std::vector<vec3> secondary_colors(block->vertex_count, vec3(0));
  std::uint32_t first = *std::ranges::min_element(block->indices);
  for (const MaterialRun& run : runs) {
    if (run.end <= first) continue;
    const auto from_first = [&](Attribute view) {
      view.data = view.at(first);
      return view;
    };
    const auto points = std::make_shared<Primitives>(
        Primitives{.topology = Topology::points, .vertex_count = run.end - first});
    points->attributes[attribute::position] = from_first(block->attributes[attribute::position]);
    points->attributes[attribute::normal] = from_first(normals);
    points->attributes[attribute::color] = from_first(block->attributes[attribute::color]);
    draw.primitives = points;
    auto& shading = std::get<FixedFunction>(draw.state.edit().shading);
    shading.units.clear();
    shading.lighting.value().material = material_of(run.materials[side]);
    shading.lighting.value().tracked[0] = shading.lighting.value().tracked[side];
    for (const raster::FeedbackPrimitive& point : process_vertices(c, draw)) {
      colors[first + point.number] = point.vertices[0].color;
      secondary_colors[first + point.number] = point.vertices[0].secondary_color;
    }
    first = run.end;
  }

  const auto lit = variant_of(block);
  lit->attributes[attribute::color] = lit->own(std::move(colors));
  lit->attributes[attribute::secondary_color] = lit->own(std::move(secondary_colors));
  if (c.fog.source != GL_FOG_COORD) lit->attributes[attribute::fog_coordinate] = {};
  return lit;
}

}  // namespace

void draw_with_materials(Context& c, const PrimitivesHandle& block,
                         std::span<const MaterialRun> runs) {
  refresh_derived_state(c);
  const bool are_polygons = block->topology == Topology::triangles;
  if (are_polygons && c.derived.culls_all_polygons) return;
  const int sides = are_polygons && c.lighting.two_side ? 2 : 1;
  for (int side = 0; side < sides; ++side) {
    Draw draw = c.feedback.mode == GL_RENDER ? c.derived.draw : vertex_processing(c);
    DrawState& state = draw.state.edit();
    std::get<FixedFunction>(state.shading).lighting.reset();
    if (sides == 2) {
      if (state.polygons.cull == (side == 0 ? Cull::front : Cull::back)) continue;
      state.polygons.cull = side == 0 ? Cull::back : Cull::front;
    }
    draw.primitives = with_lit_colors(c, block, runs, side);
    if (c.feedback.mode == GL_RENDER) {
      c.queue.held_bytes += block->vertex_count * sizeof(AttributeValues);
      c.queue.add(c.derived.target, std::move(draw));
    } else {
      report_draw(c, draw);
    }
  }
}

}  // namespace rc::gl
