#include "gl_backend/glsl/user_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "gl_backend/glsl/programs.h"
#include "gl_backend/objects/framebuffers.h"

namespace rc::gl {
namespace {

// Mesa computes what is not highp in 16 bits, which ES allows, and no desktop GPU does. Defaults
// can only be stated after the #extension lines, so they go before the shader's own.
constexpr const char* full_precision_glsl = R"glsl(
#define lowp highp
#define mediump highp
#define precision precision highp int; precision highp sampler2D; precision highp samplerCube; precision
)glsl";

// These must compile in every version and after any macros, so all their names start with rc_, and
// they have no swizzles.
constexpr const char* gbuffer_vertex_glsl = R"glsl(
#undef main
rc_attribute rc_highp vec3 rc_object_normal;
uniform rc_highp mat3 rc_to_world;
rc_varying_out rc_highp vec3 rc_normal;
rc_varying_out rc_highp vec4 rc_clip;

void main() {
  rc_main();
  rc_normal = rc_to_world * rc_object_normal;
  rc_normal *= inversesqrt(max(dot(rc_normal, rc_normal), 1e-30));
  rc_clip = gl_Position;
}
)glsl";

constexpr const char* gbuffer_fragment_glsl = R"glsl(
#undef main
rc_varying_in rc_highp vec3 rc_normal;
rc_varying_in rc_highp vec4 rc_clip;
uniform rc_highp mat4 rc_to_eye;
uniform rc_highp vec2 rc_from_window;  // the scale and bias from a depth to z / w
uniform rc_highp float rc_depth_scale;
uniform rc_highp vec4 rc_id_bytes;
#ifndef rc_id
out rc_highp vec4 rc_normal_and_depth;
out rc_highp vec4 rc_id;
#endif

void main() {
  rc_main();
  rc_highp vec4 rc_at = rc_clip;
#ifdef rc_depth
  rc_at[2] = (clamp(rc_depth, 0.0, 1.0) * rc_from_window[0] + rc_from_window[1]) * rc_at[3];
#endif
  rc_at = rc_to_eye * rc_at;
  rc_highp vec3 rc_unit = rc_normal * inversesqrt(max(dot(rc_normal, rc_normal), 1e-30));
  rc_normal_and_depth =
      vec4(gl_FrontFacing ? rc_unit : -rc_unit, -rc_at[2] / rc_at[3] * rc_depth_scale);
  rc_id = rc_id_bytes;
}
)glsl";

int version_of(const std::string& text) {
  int version = 110;
  std::sscanf(text.c_str(), " # version %d", &version);
  return version;
}

bool is_es(int version) { return version == 100 || version == 300; }

// Puts macros after the #version line, and leaves the numbers of the lines as they were.
std::string with_macros(const std::string& text, std::string macros) {
  const int version = version_of(text);
  if (is_es(version)) macros += full_precision_glsl;
  if (macros.empty()) return text;
  const std::size_t second_line = text.starts_with("#version") ? text.find('\n') + 1 : 0;
  const bool names_next_line = is_es(version) || version >= 330;
  return fmt::format("{}{}#line {}\n{}", std::string_view(text).substr(0, second_line), macros,
                     names_next_line ? 2 : 1, std::string_view(text).substr(second_line));
}

std::string with_gbuffer(const std::string& text, const std::string& macros, const char* main) {
  const int version = version_of(text);
  const bool has_in_and_out = version >= 130;
  const std::string words = fmt::format(
      "#define main rc_main\n#define rc_highp {}\n#define rc_attribute {}\n"
      "#define rc_varying_out {}\n#define rc_varying_in {}\n",
      is_es(version) ? "highp" : "", has_in_and_out ? "in" : "attribute",
      has_in_and_out ? "out" : "varying", has_in_and_out ? "in" : "varying");
  return with_macros(text, words + macros) + '\n' + main;
}

// The inverse transpose but for its scale, which also exists for an object that is scaled flat.
mat3 normal_matrix_of(const glm::dmat3& m) {
  const glm::dmat3 cofactors(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  const double size = length(cofactors[0]) + length(cofactors[1]) + length(cofactors[2]);
  return size > 0 ? cofactors / (determinant(m) < 0 ? -size : size) : cofactors;
}

}  // namespace

UserText text_for_colors(const UserShaders& shaders) {
  return {with_macros(shaders.texts->vertex, {}), with_macros(shaders.texts->fragment, {}),
          shaders.program->outputs};
}

UserText text_for_gbuffer(const UserShaders& shaders) {
  const shader::Linked& program = *shaders.program;
  const int version = version_of(shaders.texts->fragment);
  std::vector<shader::FragmentOutput> outputs = program.outputs;
  std::string macros;
  // A shader cannot write both gl_FragColor or gl_FragData and outputs of its own.
  if (program.broadcasts_color || (outputs.empty() && version != 300)) {
    macros =
        "#define gl_FragColor gl_FragData[0]\n#define rc_normal_and_depth gl_FragData[1]\n"
        "#define rc_id gl_FragData[2]\n";
  } else {
    outputs.push_back({{"rc_normal_and_depth"}, first_gbuffer_output(program)});
    outputs.push_back({{"rc_id"}, first_gbuffer_output(program) + 1});
  }
  if (program.code(shader::Stage::fragment)->writes(shader::port::depth)) {
    macros += fmt::format("#define rc_depth gl_FragDepth{}\n", version == 100 ? "EXT" : "");
  }
  return {with_gbuffer(shaders.texts->vertex, {}, gbuffer_vertex_glsl),
          with_gbuffer(shaders.texts->fragment, macros, gbuffer_fragment_glsl), std::move(outputs)};
}

int first_gbuffer_output(const shader::Linked& program) {
  int first = 1;
  if (program.broadcasts_color) return first;
  for (const shader::FragmentOutput& output : program.outputs) {
    first = std::max(first, output.draw_buffer + output.elements());
  }
  return first;
}

void set_gbuffer_uniforms(const Draw& draw, const GBuffer& gbuffer, Program& program) {
  const DepthRange& range = draw.depth_range;
  const double lowest = range.clips_at_zero ? 0 : -1;
  const double scale = (1 - lowest) / (range.far - range.near);
  program.set("rc_to_world", gbuffer.eye_to_world * normal_matrix_of(glm::dmat3(draw.modelview)));
  program.set("rc_to_eye", mat4(glm::inverse(dmat4(draw.projection))));
  program.set("rc_from_window", vec2(scale, lowest - range.near * scale));
  program.set("rc_depth_scale", gbuffer.depth_scale);
  program.set("rc_id_bytes", Framebuffers::id_as_color(draw.id));
}

}  // namespace rc::gl
