#include "gl_backend/state/rasterization_state.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "frame/gl_tokens.h"

namespace rc::gl {
namespace {

// A driver would clamp it without a word.
void check_size(const Api& gl, GLenum range_name, float size, const char* what) {
  std::array<GLfloat, 2> range{};
  gl.GetFloatv(range_name, range.data());
  if (size <= range[1]) return;
  throw BackendError(
      fmt::format("{} {} samples wide, and this OpenGL driver draws up to {}; use --backend raster",
                  what, size, range[1]));
}

void set_polygons(const Api& gl, const PolygonRasterization& polygons) {
  gl.set_enabled(GL_CULL_FACE, polygons.cull != Cull::none);
  gl.CullFace(polygons.cull == Cull::front ? GL_FRONT : GL_BACK);
  gl.FrontFace(to_gl(polygons.front_face));
  gl.PolygonMode(GL_FRONT, to_gl(polygons.mode[0]));
  gl.PolygonMode(GL_BACK, to_gl(polygons.mode[1]));
  const bool is_offset = polygons.offset != PolygonOffset{};
  gl.set_enabled(GL_POLYGON_OFFSET_FILL, is_offset && polygons.offsets[0]);
  gl.set_enabled(GL_POLYGON_OFFSET_LINE, is_offset && polygons.offsets[1]);
  gl.set_enabled(GL_POLYGON_OFFSET_POINT, is_offset && polygons.offsets[2]);
  gl.PolygonOffset(polygons.offset.factor, polygons.offset.units);
  gl.set_enabled(GL_POLYGON_STIPPLE, polygons.stipple != nullptr);
  if (!polygons.stipple) return;
  gl.PixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
  gl.PolygonStipple(reinterpret_cast<const GLubyte*>(polygons.stipple->data()));
}

void set_lines(const Api& gl, const LineRasterization& lines) {
  check_size(gl, lines.smooth ? GL_SMOOTH_LINE_WIDTH_RANGE : GL_ALIASED_LINE_WIDTH_RANGE,
             lines.width, "a line is");
  gl.LineWidth(lines.width);
  gl.set_enabled(GL_LINE_SMOOTH, lines.smooth);
  gl.set_enabled(GL_LINE_STIPPLE, lines.stipple.has_value());
  if (lines.stipple) gl.LineStipple(lines.stipple->factor, lines.stipple->pattern);
}

void set_points(const Api& gl, const PointRasterization& points) {
  if (points.attenuation == vec3(1, 0, 0)) {
    check_size(gl, points.smooth ? GL_SMOOTH_POINT_SIZE_RANGE : GL_ALIASED_POINT_SIZE_RANGE,
               std::min(points.size, points.max_size), "a point is");
  }
  gl.PointSize(points.size);
  gl.PointParameterfv(GL_POINT_DISTANCE_ATTENUATION, &points.attenuation[0]);
  gl.PointParameterf(GL_POINT_SIZE_MIN, points.min_size);
  gl.PointParameterf(GL_POINT_SIZE_MAX, points.max_size);
  gl.set_enabled(GL_POINT_SMOOTH, points.smooth);
  if (gl.can_set(Feature::point_sprites, points.sprite)) {
    gl.set_enabled(GL_POINT_SPRITE, points.sprite);
  }
  if (gl.can_set(Feature::opengl_2, points.sprite_t_rises)) {
    gl.PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN,
                       points.sprite_t_rises ? GL_LOWER_LEFT : GL_UPPER_LEFT);
  }
}

}  // namespace

void RasterizationState::apply(const DrawState& state, Topology topology) {
  const auto outlines_as = [&](PolygonMode mode) {
    return topology == Topology::triangles && std::ranges::count(state.polygons.mode, mode) > 0;
  };
  const bool has_points = topology == Topology::points || outlines_as(PolygonMode::point);
  const bool has_lines = topology == Topology::lines || topology == Topology::line_strip ||
                         outlines_as(PolygonMode::line);
  // What the draw has no use for goes back to its default, and so cannot be refused.
  const LineRasterization lines = has_lines ? state.lines : LineRasterization();
  const PointRasterization points = has_points ? state.points : PointRasterization();
  if (polygons_.change(state.polygons)) set_polygons(gl, state.polygons);
  if (lines_.change(lines)) set_lines(gl, lines);
  if (points_.change(points)) set_points(gl, points);
  if (multisample_.change(state.multisample)) gl.set_enabled(GL_MULTISAMPLE, state.multisample);
}

}  // namespace rc::gl
