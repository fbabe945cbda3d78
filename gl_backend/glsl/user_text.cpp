#include "gl_backend/glsl/user_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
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

// ES 1.00 declares it mediump, but a sum is as precise as its better term.
constexpr const char* precise_coordinates_glsl =
    "#define gl_FragCoord (gl_FragCoord + 0.0 * gl_DepthRange.near)\n";

// These must compile in every version and after any macros, so all their names start with rcg, and
// they have no swizzles.
constexpr const char* gbuffer_vertex_glsl = R"glsl(
rcg_attribute rcg_highp vec3 rcg_object_normal;
uniform rcg_highp mat3 rcg_to_world;
rcg_varying_out rcg_highp vec3 rcg_normal;
rcg_varying_out rcg_highp vec4 rcg_clip;

void main() {
  rcgm();
  rcg_normal = rcg_to_world * rcg_object_normal;
  rcg_normal *= inversesqrt(max(dot(rcg_normal, rcg_normal), 1e-30));
  rcg_clip = gl_Position;
}
)glsl";

constexpr const char* gbuffer_fragment_glsl = R"glsl(
rcg_varying_in rcg_highp vec3 rcg_normal;
rcg_varying_in rcg_highp vec4 rcg_clip;
uniform rcg_highp mat4 rcg_to_eye;
uniform rcg_highp vec2 rcg_from_window;  // the scale and bias from a depth to z / w
uniform rcg_highp float rcg_depth_scale;
uniform rcg_highp vec4 rcg_id_bytes;
#ifndef rcg_id
out rcg_highp vec4 rcg_normal_and_depth;
out rcg_highp vec4 rcg_id;
#endif

void main() {
  rcgm();
  rcg_highp vec4 rcg_at = rcg_clip;
#ifdef rcg_depth
  rcg_at[2] = (clamp(rcg_depth, 0.0, 1.0) * rcg_from_window[0] + rcg_from_window[1]) * rcg_at[3];
#endif
  rcg_at = rcg_to_eye * rcg_at;
  rcg_highp vec3 rcg_unit = rcg_normal * inversesqrt(max(dot(rcg_normal, rcg_normal), 1e-30));
  rcg_normal_and_depth =
      vec4(gl_FrontFacing ? rcg_unit : -rcg_unit, -rcg_at[2] / rcg_at[3] * rcg_depth_scale);
  rcg_id = rcg_id_bytes;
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
  if (version == 100 && text.find("invariant gl_FragCoord") == std::string::npos) {
    macros += precise_coordinates_glsl;
  }
  if (macros.empty()) return text;
  const std::size_t second_line = text.starts_with("#version") ? text.find('\n') + 1 : 0;
  const bool names_next_line = is_es(version) || version >= 330;
  return fmt::format("{}{}#line {}\n{}", std::string_view(text).substr(0, second_line), macros,
                     names_next_line ? 2 : 1, std::string_view(text).substr(second_line));
}

// A macro would not do, since the text may have one of that name.
std::string with_main_renamed(std::string text) {
  const auto is_in_name = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (auto at = text.find("main"); at != std::string::npos; at = text.find("main", at + 1)) {
    if (!is_in_name(at - 1) && !is_in_name(at + 4)) text.replace(at, 4, "rcgm");
  }
  return text;
}

std::string with_gbuffer(const std::string& text, const std::string& macros, const char* main) {
  const int version = version_of(text);
  const bool has_in_and_out = version >= 130;
  const std::string words = fmt::format(
      "#define rcg_highp {}\n#define rcg_attribute {}\n"
      "#define rcg_varying_out {}\n#define rcg_varying_in {}\n",
      is_es(version) ? "highp" : "", has_in_and_out ? "in" : "attribute",
      has_in_and_out ? "out" : "varying", has_in_and_out ? "in" : "varying");
  return with_macros(with_main_renamed(text), words + macros) + '\n' + main;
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
        "#define gl_FragColor gl_FragData[0]\n#define rcg_normal_and_depth gl_FragData[1]\n"
        "#define rcg_id gl_FragData[2]\n";
  } else {
    outputs.push_back({{"rcg_normal_and_depth"}, first_gbuffer_output(program)});
    outputs.push_back({{"rcg_id"}, first_gbuffer_output(program) + 1});
  }
  if (program.code(shader::Stage::fragment)->writes(shader::port::depth)) {
    macros += fmt::format("#define rcg_depth gl_FragDepth{}\n", version == 100 ? "EXT" : "");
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
  program.set("rcg_to_world", gbuffer.eye_to_world * normal_matrix_of(glm::dmat3(draw.modelview)));
  program.set("rcg_to_eye", mat4(glm::inverse(dmat4(draw.projection))));
  program.set("rcg_from_window", vec2(scale, lowest - range.near * scale));
  program.set("rcg_depth_scale", gbuffer.depth_scale);
  program.set("rcg_id_bytes", Framebuffers::id_as_color(draw.id));
}

}  // namespace rc::gl
