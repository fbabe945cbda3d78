// The current raster position (section 2.13).
#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"
#include "gl_driver/programs/user_shaders.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

float raster_distance(const Context& c, float from_eye) {
  return c.fog.source == GL_FOG_COORD ? c.current[attribute::fog_coordinate].x : from_eye;
}

void take_current_colors(Context& c) {
  c.raster.color = saturate(c.current[attribute::color]);
  c.raster.secondary_color = saturate(c.current[attribute::secondary_color]);
}

void raster_pos(Context& c, const vec4& position) {
  c.current[attribute::position] = position;
  const bool has_shader = c.programs.has(shader::Stage::vertex);
  if (has_shader) {
    refresh_textures(c);
    if (c.programs.executable->samples_before_fragments) flush(c);
  }
  Draw draw = vertex_processing(c);
  if (has_shader)
    draw.state.edit().shaders = with_stage_alone(draw.state->shaders, shader::Stage::vertex);
  const auto point =
      std::make_shared<Primitives>(Primitives{.topology = Topology::points, .vertex_count = 1});
  Arena memory;
  draw.primitives = with_current_values(
      c, point, has_shader ? c.programs.executable->attributes : fixed_attributes, memory);
  const auto visible = process_vertices(c, draw);
  c.raster.is_valid = !visible.empty();
  if (!c.raster.is_valid) return;

  const raster::FeedbackVertex& vertex = visible[0].vertices[0];
  c.raster.window = vertex.window;
  c.raster.distance = raster_distance(c, glm::length(vec3(vertex.eye)));
  c.raster.color = vertex.color;
  c.raster.secondary_color = vertex.secondary_color;
  if (!c.lighting.enabled && !has_shader) take_current_colors(c);  // which have not been rounded
  c.raster.texcoords = vertex.texcoords;
  report_raster_position(c);
}

void window_pos(Context& c, const vec4& position) {
  const double depth = glm::mix(c.viewport.near, c.viewport.far, double{saturate(position.z)});
  c.raster.is_valid = true;
  c.raster.window = vec4(position.x, position.y, depth, 1);
  c.raster.distance = raster_distance(c, 0);
  take_current_colors(c);
  std::copy_n(&c.current[attribute::texcoord], limits::texture_units, c.raster.texcoords.begin());
  report_raster_position(c);
}

template <auto command, int size>
constexpr auto with_position =
    [](Context& c, auto... numbers) { listed<command>(c, to_vector<size>(numbers...)); };

}  // namespace

GL_ENTRIES_SIFD(glRasterPos2, with_position<raster_pos, 2>)
GL_ENTRIES_SIFD(glRasterPos3, with_position<raster_pos, 3>)
GL_ENTRIES_SIFD(glRasterPos4, with_position<raster_pos, 4>)
GL_ENTRIES_SIFD(glWindowPos2, with_position<window_pos, 2>)
GL_ENTRIES_SIFD(glWindowPos3, with_position<window_pos, 3>)

}  // namespace rc::gl
