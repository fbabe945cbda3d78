// A context's plain state, with GL's initial values. Most structs are one attribute group.
#pragma once

#include <array>
#include <vector>

#include "frame/draw.h"
#include "gl_driver/api/errors.h"
#include "glsl/fixed_state.h"

namespace rc::gl {

struct MatrixStack {
  static constexpr std::size_t capacity = 64;
  std::vector<mat4> matrices{mat4(1)};

  mat4& top() { return matrices.back(); }
  const mat4& top() const { return matrices.back(); }
};

struct Matrices {
  MatrixStack modelview;
  MatrixStack projection;
  std::array<MatrixStack, limits::texture_units> texture;
};

struct TransformState {
  GLenum matrix_mode = GL_MODELVIEW;
  std::array<dvec4, limits::clip_distances> clip_planes{};  // in eye space
  std::array<bool, limits::clip_distances> clips{};
  bool clamps_depth = false;
  bool discards = false;  // GL_RASTERIZER_DISCARD
  bool normalize = false;
  bool rescale_normal = false;
  GLenum clip_origin = GL_LOWER_LEFT;
  GLenum clip_depth_mode = GL_NEGATIVE_ONE_TO_ONE;
};

struct ViewportState {
  Rect area;
  double near = 0;
  double far = 1;
};

struct ScissorState {
  bool enabled = false;
  Rect box;
};

struct RasterPosition {
  bool is_valid = true;
  vec4 window{0, 0, 0, 1};  // its w is the clip coordinates'
  float distance = 0;       // for fog
  vec4 color{1};
  vec4 secondary_color{0, 0, 0, 1};
  std::array<vec4, limits::texture_units> texcoords;

  RasterPosition() { texcoords.fill({0, 0, 0, 1}); }
};

struct LightState : glsl::FixedState::Light {
  bool enabled = false;
  bool operator==(const LightState&) const = default;
};

struct MaterialState {
  vec4 ambient{0.2F, 0.2F, 0.2F, 1};
  vec4 diffuse{0.8F, 0.8F, 0.8F, 1};
  vec4 specular{0, 0, 0, 1};
  vec4 emission{0, 0, 0, 1};
  float shininess = 0;
  vec3 color_indexes{0, 1, 1};
  bool operator==(const MaterialState&) const = default;
};

struct LightingState {
  bool enabled = false;
  ShadeModel shade_model = ShadeModel::smooth;
  bool first_vertex_provokes = false;
  bool program_two_side = false;
  std::array<LightState, limits::lights> lights{
      LightState{{.diffuse = vec4(1), .specular = vec4(1)}}};
  std::array<MaterialState, 2> materials;  // front and back
  vec4 ambient{0.2F, 0.2F, 0.2F, 1};
  bool local_viewer = false;
  bool two_side = false;
  GLenum color_control = GL_SINGLE_COLOR;
  bool color_material = false;
  GLenum tracked_face = GL_FRONT_AND_BACK;
  TrackedColor tracked = TrackedColor::ambient_and_diffuse;
  GLenum clamps_vertex_color = GL_TRUE;
};

struct FogState {
  bool enabled = false;
  bool color_sum = false;
  Fog fog;
  float index = 0;
  GLenum source = GL_FRAGMENT_DEPTH;
};

struct PointState {
  PointRasterization points;
  float fade_threshold = 1;
  bool is_sized_by_program = false;
};

struct LineState {
  float width = 1;
  bool smooth = false;
  bool is_stippled = false;
  LineStipple stipple;
};

struct PolygonState {
  bool culls = false;
  GLenum cull_face = GL_BACK;
  FrontFace front_face = FrontFace::ccw;
  std::array<PolygonMode, 2> mode{};
  PolygonOffset offset;
  std::array<bool, 3> offsets{};  // for each PolygonMode
  bool smooth = false;
  bool is_stippled = false;
};

struct MultisampleState {
  bool enabled = true;
  bool alpha_to_coverage = false;
  bool alpha_to_one = false;
  bool has_coverage = false;
  float coverage = 1;
  bool inverts_coverage = false;
  bool has_mask = false;
  GLbitfield mask = ~0U;
};

// The clear values and the draw buffer are with the framebuffers.
struct ColorState {
  ColorState() { masks.fill({true, true, true, true}); }

  bool tests_alpha = false;
  AlphaTest alpha_test;
  std::array<bool, limits::draw_buffers> blends{};
  Blend blend{.alpha_equation = BlendEquation::func_add};
  bool dither = true;
  bool has_logic_op = false;
  bool has_index_logic_op = false;
  LogicOp logic_op = LogicOp::copy;
  std::array<ColorMask, limits::draw_buffers> masks;
  GLuint index_mask = ~0U;
  bool encodes_srgb = false;
  GLenum clamps_fragments = GL_FIXED_ONLY;
  GLenum clamps_read = GL_FIXED_ONLY;
};

struct DepthState {
  bool enabled = false;
  DepthTest test{.func = CompareFunc::less};
};

struct StencilFace {
  CompareFunc func = CompareFunc::always;
  GLint ref = 0;
  GLuint mask = ~0U;
  GLuint write_mask = ~0U;
  StencilOp fail = StencilOp::keep;
  StencilOp zfail = StencilOp::keep;
  StencilOp zpass = StencilOp::keep;
};

struct StencilState {
  // EXT_stencil_two_side has a back face of its own, for while it is enabled.
  enum Face { front, back, two_sided_back };

  bool enabled = false;
  bool two_side = false;
  Face active_face = front;
  std::array<StencilFace, 3> faces;
};

inline constexpr auto hint_targets = std::to_array<GLenum>(
    {GL_PERSPECTIVE_CORRECTION_HINT, GL_POINT_SMOOTH_HINT, GL_LINE_SMOOTH_HINT,
     GL_POLYGON_SMOOTH_HINT, GL_FOG_HINT, GL_GENERATE_MIPMAP_HINT, GL_TEXTURE_COMPRESSION_HINT,
     GL_FRAGMENT_SHADER_DERIVATIVE_HINT});

// None of them changes a pixel.
struct HintState {
  HintState() { modes.fill(GL_DONT_CARE); }
  std::array<GLenum, hint_targets.size()> modes;
};

}  // namespace rc::gl
