#include "gl_driver/drawing/geometry.h"

#include <utility>

#include "gl_driver/context.h"
#include "gl_driver/framebuffers/draw_ops.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

using shader::GeometryInput;

// Only a compatibility context has fixed function to fall back on.
bool discards_primitives(const Context& c) {
  return c.transform.discards ||
         (!c.api.is_compatibility() && !c.programs.has(shader::Stage::vertex));
}

bool feeds(GLenum mode, GeometryInput input) {
  switch (input) {
    case GeometryInput::points: return mode == GL_POINTS;
    case GeometryInput::lines: return mode >= GL_LINES && mode <= GL_LINE_STRIP;
    case GeometryInput::triangles: return mode >= GL_TRIANGLES && mode <= GL_TRIANGLE_FAN;
    case GeometryInput::lines_adjacency:
      return mode == GL_LINES_ADJACENCY || mode == GL_LINE_STRIP_ADJACENCY;
    default: return mode == GL_TRIANGLES_ADJACENCY || mode == GL_TRIANGLE_STRIP_ADJACENCY;
  }
}

Topology emitted_topology(shader::GeometryOutput output) {
  using enum shader::GeometryOutput;
  return output == points       ? Topology::points
         : output == line_strip ? Topology::lines
                                : Topology::triangles;
}

}  // namespace

bool has_geometry_stage(const Context& c) {
  return c.programs.has(shader::Stage::geometry) || c.transform_feedback.bound->is_capturing() ||
         counts_primitives(c) || discards_primitives(c);
}

void require_fitting_mode(const Context& c, GLenum mode) {
  Topology captured = topology_of(mode);
  if (c.programs.has(shader::Stage::geometry)) {
    const shader::GeometryLayout& layout = c.programs.executable->linked->geometry;
    require(feeds(mode, layout.input), GL_INVALID_OPERATION,
            "the geometry shader takes another kind of primitive");
    captured = emitted_topology(layout.output);
  }
  const TransformFeedbackObject& feedback = *c.transform_feedback.bound;
  require(!feedback.is_capturing() || captured == topology_of(feedback.mode), GL_INVALID_OPERATION,
          "transform feedback takes another kind of primitive");
}

void draw_through_geometry_stage(Context& c, Draw draw) {
  if (!is_rendering_allowed(c)) return;
  const bool has_shader = draw.state->shaders.has(shader::Stage::geometry);
  const bool captures = c.transform_feedback.bound->is_capturing();
  raster::ShaderOutput output;
  std::uint64_t generated = std::uint64_t{draw.instances} * draw.primitives->count();
  if (has_shader || captures) {
    output = c.queue.renderer().run_shaders(draw);
    generated = primitives_in(output.topology, output.indices.size());
  }
  count_primitives(c, generated, captures ? capture(c, output) : 0);
  if (discards_primitives(c)) return;
  if (!has_shader) return rasterize(c, c.derived.target, std::move(draw));

  c.queue.held_bytes += (output.words.size() + output.indices.size()) * sizeof(shader::Word);
  for (auto& [layer, part] : raster::draws_of(output, draw)) {
    rasterize(c, layer_of(c.derived.target, layer), std::move(part));
  }
}

}  // namespace rc::gl
