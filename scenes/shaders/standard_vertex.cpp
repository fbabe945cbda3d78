// Its own variables have a prefix, so that a fragment shader may call a uniform `color`.
#include <fmt/format.h>

#include <algorithm>

#include "base/spelling.h"
#include "scenes/blame.h"
#include "scenes/document/document.h"
#include "scenes/shaders/stage_text.h"

namespace rc {
namespace {

struct StandardVarying {
  std::string_view name;
  std::string_view value;  // a vec4, of which the fragment shader may take less
};

constexpr StandardVarying standard_varyings[] = {
    {"vPosition", "rc_eye"}, {"vNormal", "vec4(normalize(rc_normalMatrix * rc_normal), 0.0)"},
    {"vUv", "rc_uv"},        {"vColor", "rc_color"},
    {"v_texcoord", "rc_uv"},
};

constexpr StandardVarying built_in_varyings[] = {
    {"gl_Color", "gl_FrontColor = rc_color;"},
    {"gl_SecondaryColor", "gl_FrontSecondaryColor = vec4(0.0, 0.0, 0.0, 1.0);"},
    {"gl_TexCoord", "gl_TexCoord[0] = rc_uv; gl_TexCoord[1] = rc_uv1;"},
    {"gl_FogFragCoord", "gl_FogFragCoord = -rc_eye.z;"},
};

constexpr const char* standard_text = R"(#version {version}
{in} vec4 rc_position, rc_uv, rc_uv1, rc_color;
{in} vec3 rc_normal;
uniform mat4 rc_modelViewMatrix, rc_projectionMatrix;
uniform mat3 rc_normalMatrix;
{declarations}
void main() {{
  vec4 rc_eye = rc_modelViewMatrix * vec4(rc_position.xyz, 1.0);
  gl_Position = rc_projectionMatrix * rc_eye;
{statements}}}
)";

const StandardVarying* find_standard_varying(const glsl::Varying& input) {
  const auto* found = std::ranges::find(standard_varyings, input.name, &StandardVarying::name);
  const shader::DataType& type = input.type;
  if (found == std::end(standard_varyings)) {
    if (!input.is_used) return nullptr;
    fail_at(place_of(input.where),
            fmt::format("no vertex shader is given, and the standard one does not write {}; {}",
                        input.name, suggest(input.name, names_in(standard_varyings))));
  }
  if (type.scalar != shader::Scalar::float_ || type.columns > 1 || input.array_size > 0) {
    fail_at(place_of(input.where),
            fmt::format("the standard vertex shader writes {} as a vector of floats, not as {}",
                        input.name, type_of(input)));
  }
  return found;
}

}  // namespace

StageText standard_vertex_shader(const glsl::Unit& fragment, bool has_clip_planes) {
  const glsl::Version version = glsl::version_of(fragment);
  const bool has_in_and_out = version.number >= 130;
  std::string declarations;
  std::string statements;
  if (has_clip_planes && !version.is_es) statements += "  gl_ClipVertex = rc_eye;\n";
  bool needs_compatibility = !statements.empty();
  for (const glsl::Varying& input : glsl::inputs_of(fragment)) {
    if (input.name.starts_with("gl_")) {
      const auto* row = std::ranges::find(built_in_varyings, input.name, &StandardVarying::name);
      if (row == std::end(built_in_varyings)) continue;
      statements += fmt::format("  {}\n", row->value);
      needs_compatibility = true;
    } else if (const StandardVarying* row = find_standard_varying(input)) {
      const bool is_smooth = input.interpolation == shader::Interpolation::smooth;
      declarations += fmt::format("{} {} {} {};\n", is_smooth ? "" : name_of(input.interpolation),
                                  has_in_and_out ? "out" : "varying", type_of(input), input.name);
      if (input.is_used)
        statements += fmt::format("  {} = {}({});\n", input.name, type_of(input), row->value);
    }
  }
  const char* profile = version.is_es && has_in_and_out                ? " es"
                        : needs_compatibility && version.number >= 150 ? " compatibility"
                                                                       : "";
  return {
      shader::Stage::vertex,
      {"(standard vertex shader)",
       fmt::format(standard_text, fmt::arg("version", std::to_string(version.number) + profile),
                   fmt::arg("in", has_in_and_out ? "in" : "attribute"),
                   fmt::arg("declarations", declarations), fmt::arg("statements", statements))}};
}

}  // namespace rc
