// Points, lines, polygons and multisampling (sections 3.2 to 3.5).
#include "gl_driver/api/parameter_commands.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {

namespace {

void point_size(Context& c, GLfloat size) {
  require(size > 0, GL_INVALID_VALUE);
  c.set(c.point.points.size, size);
}

void point_parameter(Context& c, GLenum name, const Parameter& value) {
  PointRasterization& points = c.point.points;
  switch (existing(c.api, name)) {
    case GL_POINT_SIZE_MIN: return c.set(points.min_size, in_range(value.number(), 0));
    case GL_POINT_SIZE_MAX: return c.set(points.max_size, in_range(value.number(), 0));
    case GL_POINT_DISTANCE_ATTENUATION: return c.set(points.attenuation, value.vector());
    case GL_POINT_FADE_THRESHOLD_SIZE:
      return c.set(c.point.fade_threshold, in_range(value.number(), 0));
    case GL_POINT_SPRITE_COORD_ORIGIN:
      require(is_one_of(value.name(), {GL_LOWER_LEFT, GL_UPPER_LEFT}), GL_INVALID_VALUE);
      return c.set(points.sprite_t_rises, value.name() == GL_LOWER_LEFT);
    default: fail(GL_INVALID_ENUM);
  }
}

void line_width(Context& c, GLfloat width) {
  require(width > 0, GL_INVALID_VALUE);
  require(width <= 1 || !c.api.is_forward_compatible, GL_INVALID_VALUE,
          "a forward-compatible context has no wide lines");
  c.set(c.line.width, width);
}

void line_stipple(Context& c, GLint factor, GLushort pattern) {
  c.set(c.line.stipple, {std::clamp(factor, 1, 256), pattern});
}

void cull_face(Context& c, GLenum face) {
  faces_named(face);
  c.set(c.polygon.cull_face, face);
}

void front_face(Context& c, GLenum mode) { c.set(c.polygon.front_face, from_gl<FrontFace>(mode)); }

void polygon_mode(Context& c, GLenum face, GLenum mode) {
  const auto faces =
      faces_named(c.api.is_compatibility() ? face : one_of(face, {GL_FRONT_AND_BACK}));
  for (int side = 0; side < 2; ++side) {
    if (faces[side]) c.set(c.polygon.mode[side], from_gl<PolygonMode>(mode));
  }
}

void polygon_offset(Context& c, GLfloat factor, GLfloat units) {
  c.set(c.polygon.offset, {factor, units});
}

void sample_coverage(Context& c, GLfloat value, GLboolean inverts) {
  c.set(c.multisample.coverage, saturate(value));
  c.set(c.multisample.inverts_coverage, inverts != 0);
}

bool& takes_offset(Context& c, PolygonMode mode) {
  return c.polygon.offsets[static_cast<int>(mode)];
}

}  // namespace

StateTables rasterization_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_POINT_SIZE, c.point.points.size),
      GL_VARIABLE(GL_POINT_SIZE_MIN, c.point.points.min_size),
      GL_VARIABLE(GL_POINT_SIZE_MAX, c.point.points.max_size),
      GL_VARIABLE(GL_POINT_DISTANCE_ATTENUATION, c.point.points.attenuation),
      GL_VARIABLE(GL_POINT_FADE_THRESHOLD_SIZE, c.point.fade_threshold),
      GL_VARIABLE(GL_POINT_SPRITE_COORD_ORIGIN,
                  c.point.points.sprite_t_rises ? GL_LOWER_LEFT : GL_UPPER_LEFT),
      GL_VARIABLE(GL_ALIASED_POINT_SIZE_RANGE, vec2(1, limits::point_size)),
      GL_VARIABLE(GL_SMOOTH_POINT_SIZE_RANGE, vec2(1, limits::point_size)),
      GL_VARIABLE(GL_SMOOTH_POINT_SIZE_GRANULARITY, 0.125),
      GL_VARIABLE(GL_LINE_WIDTH, c.line.width),
      GL_VARIABLE(GL_LINE_STIPPLE_REPEAT, c.line.stipple.factor),
      GL_VARIABLE(GL_LINE_STIPPLE_PATTERN, c.line.stipple.pattern),
      GL_VARIABLE(GL_ALIASED_LINE_WIDTH_RANGE, vec2(1, limits::line_width)),
      GL_VARIABLE(GL_SMOOTH_LINE_WIDTH_RANGE, vec2(1, limits::line_width)),
      GL_VARIABLE(GL_SMOOTH_LINE_WIDTH_GRANULARITY, 0.125),
      GL_VARIABLE(GL_CULL_FACE_MODE, c.polygon.cull_face),
      GL_VARIABLE(GL_FRONT_FACE, c.polygon.front_face),
      GL_VARIABLE(GL_POLYGON_MODE, c.polygon.mode),
      GL_VARIABLE(GL_POLYGON_OFFSET_FACTOR, c.polygon.offset.factor),
      GL_VARIABLE(GL_POLYGON_OFFSET_UNITS, c.polygon.offset.units),
      GL_VARIABLE(GL_SAMPLE_COVERAGE_VALUE, c.multisample.coverage),
      GL_VARIABLE(GL_SAMPLE_COVERAGE_INVERT, c.multisample.inverts_coverage),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_POINT_SMOOTH, c.point.points.smooth),
      GL_CAPABILITY(GL_POINT_SPRITE, c.point.points.sprite),
      GL_CAPABILITY(GL_PROGRAM_POINT_SIZE, c.point.is_sized_by_program),
      GL_CAPABILITY(GL_LINE_SMOOTH, c.line.smooth),
      GL_CAPABILITY(GL_LINE_STIPPLE, c.line.is_stippled),
      GL_CAPABILITY(GL_CULL_FACE, c.polygon.culls),
      GL_CAPABILITY(GL_POLYGON_SMOOTH, c.polygon.smooth),
      GL_CAPABILITY(GL_POLYGON_STIPPLE, c.polygon.is_stippled),
      GL_CAPABILITY(GL_POLYGON_OFFSET_FILL, takes_offset(c, PolygonMode::fill)),
      GL_CAPABILITY(GL_POLYGON_OFFSET_LINE, takes_offset(c, PolygonMode::line)),
      GL_CAPABILITY(GL_POLYGON_OFFSET_POINT, takes_offset(c, PolygonMode::point)),
      GL_CAPABILITY(GL_MULTISAMPLE, c.multisample.enabled),
      GL_CAPABILITY(GL_SAMPLE_ALPHA_TO_COVERAGE, c.multisample.alpha_to_coverage),
      GL_CAPABILITY(GL_SAMPLE_ALPHA_TO_ONE, c.multisample.alpha_to_one),
      GL_CAPABILITY(GL_SAMPLE_COVERAGE, c.multisample.has_coverage),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_POINT_BIT, save_member<&Context::point>},
      AttributeGroup{GL_LINE_BIT, save_member<&Context::line>},
      AttributeGroup{GL_POLYGON_BIT, save_member<&Context::polygon>},
      AttributeGroup{GL_POLYGON_STIPPLE_BIT, save_member<&Context::polygon_stipple>},
      AttributeGroup{GL_MULTISAMPLE_BIT, save_member<&Context::multisample>},
  };
  static constexpr std::array extensions{Extensions{
      apis::compatibility, "GL_ARB_point_parameters GL_ARB_point_sprite GL_EXT_point_parameters"}};
  return {.variables = variables,
          .capabilities = capabilities,
          .groups = groups,
          .extensions = extensions};
}

GL_LISTED(glPointSize, point_size)
GL_PARAMETER_ENTRIES(glPointParameter, SetParameter<point_parameter>{})
GL_LISTED(glLineWidth, line_width)
GL_LISTED(glLineStipple, line_stipple)
GL_LISTED(glCullFace, cull_face)
GL_LISTED(glFrontFace, front_face)
GL_LISTED(glPolygonMode, polygon_mode)
GL_LISTED(glPolygonOffset, polygon_offset)
GL_LISTED(glSampleCoverage, sample_coverage)

}  // namespace rc::gl
