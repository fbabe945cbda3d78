#include "gl_backend/glsl/programs.h"

#include <fmt/format.h>

#include <initializer_list>

#include "base/errors.h"
#include "gl_backend/glsl/pipeline_glsl.h"

namespace rc::gl {
namespace {

std::string info_log(decltype(Api::GetShaderInfoLog) read, GLuint object) {
  std::array<char, 2048> log{};
  read(object, log.size(), nullptr, log.data());
  return log.data();
}

// Returns the compiler's messages.
std::string attach_shader(const Api& gl, GLuint program, GLenum stage,
                          std::initializer_list<const char*> sources) {
  const GLuint shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.begin(), nullptr);
  gl.CompileShader(shader);
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);  // it lives as long as the program
  return info_log(gl.GetShaderInfoLog, shader);
}

}  // namespace

GLint Program::location(const char* uniform, int element) {
  const auto [found, is_new] = locations_.try_emplace({uniform, element});
  if (is_new) {
    found->second = gl.GetUniformLocation(
        name_, element < 0 ? uniform : fmt::format("{}[{}]", uniform, element).c_str());
  }
  return found->second;
}

Program& Programs::use(const ShaderSource& source, const Draw& draw, Outputs outputs) {
  gl.require(Feature::glsl);
  const DrawState& state = *draw.state;
  const bool sets_point_size = state.points.attenuation != vec3(1, 0, 0);
  Variant variant{{source.common, source.vertex, source.fragment}, source.defines, source.macros};
  variant.defines.insert(
      variant.defines.end(),
      {{"CLIPPED", !state.clip_planes.empty()},
       {"FOG", state.fog ? 1 + static_cast<int>(state.fog->mode) : 0},
       {"FOG_COORDINATES", !!draw.primitives->attributes[attribute::fog_coordinate]},
       {"POINT_ATTENUATION", sets_point_size},
       {"COLORS", outputs != Outputs::gbuffer},
       {"GBUFFER", outputs != Outputs::colors}});
  if (source.lights != nullptr) {
    for (const Light& light : source.lights->sources) {
      const bool positional = light.position.w != 0;
      variant.lights.push_back({positional, positional && light.attenuation != vec3(1, 0, 0),
                                light.spot.has_value(), light.shadow ? light.shadow->taps : 0});
    }
  }
  auto found = programs_.find(variant);
  if (found == programs_.end()) found = programs_.try_emplace(variant, gl, build(variant)).first;
  bind(found->second.name());
  if (std::exchange(sets_point_size_, sets_point_size) != sets_point_size) {
    gl.set_enabled(GL_VERTEX_PROGRAM_POINT_SIZE, sets_point_size);
  }
  return found->second;
}

std::string Programs::preamble_of(const Variant& variant) {
  std::string text = "#version 120\n#extension GL_ARB_texture_rectangle : enable\n";
  for (const auto& [name, value] : variant.defines) {
    text += fmt::format("#define {} {}\n", name, value);
  }
  std::string lights;
  std::string shadows;
  for (std::size_t i = 0; i < variant.lights.size(); ++i) {
    const LightKind& kind = variant.lights[i];
    lights += fmt::format(" LIGHT({}, bvec3({}, {}, {}))", i, kind.positional, kind.attenuated,
                          kind.spot);
    if (kind.shadow_taps > 0) shadows += fmt::format(" SHADOW({}, {})", i, kind.shadow_taps);
  }
  return fmt::format("{}#define LIGHTS{}\n#define SHADOWS{}\n{}\n", text, lights, shadows,
                     variant.macros);
}

GLuint Programs::build(const Variant& variant) {
  const std::string preamble = preamble_of(variant);
  const auto [common, vertex, fragment] = variant.texts;
  const GLuint name = gl.CreateProgram();
  std::string log =
      attach_shader(gl, name, GL_VERTEX_SHADER,
                    {preamble.c_str(), pipeline_common_glsl, pipeline_vertex_glsl, common, vertex});
  log += attach_shader(
      gl, name, GL_FRAGMENT_SHADER,
      {preamble.c_str(), pipeline_common_glsl, pipeline_fragment_glsl, common, fragment});
  gl.LinkProgram(name);
  GLint linked = GL_FALSE;
  gl.GetProgramiv(name, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return name;
  log += info_log(gl.GetProgramInfoLog, name);
  gl.DeleteProgram(name);
  throw BackendError("the OpenGL driver rejected a shader:\n" + log);
}

void Programs::bind(GLuint name) {
  if (bound_ != name) gl.UseProgram(name);
  bound_ = name;
}

}  // namespace rc::gl
