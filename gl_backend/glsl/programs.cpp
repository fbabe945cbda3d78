#include "gl_backend/glsl/programs.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "gl_backend/glsl/pipeline_glsl.h"
#include "gl_backend/glsl/user_text.h"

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
  const std::string log = info_log(gl.GetShaderInfoLog, shader);
  if (log.empty()) return {};
  return fmt::format("in the {} shader:\n{}", stage == GL_VERTEX_SHADER ? "vertex" : "fragment",
                     log);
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

void Programs::drop_dead() {
  users_.drop_dead([&](const auto& forms) {
    for (const std::optional<Program>& form : forms) {
      if (form) gl.DeleteProgram(form->name());
    }
  });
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
  enable_point_size(sets_point_size);
  return found->second;
}

Program& Programs::use(const UserShaders& shaders, bool writes_gbuffer) {
  gl.require(Feature::glsl);
  std::optional<Program>& program = users_[shaders.texts][writes_gbuffer ? 1 : 0];
  if (!program) program.emplace(gl, build(shaders, writes_gbuffer));
  bind(program->name());
  enable_point_size(shaders.sizes_points &&
                    shaders.program->code(shader::Stage::vertex)->writes(shader::port::point_size));
  return *program;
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
  const auto vertex_texts = {preamble.c_str(), pipeline_common_glsl, pipeline_vertex_glsl, common,
                             vertex};
  return link(vertex == nullptr ? Texts() : vertex_texts,
              {preamble.c_str(), pipeline_common_glsl, pipeline_fragment_glsl, common, fragment},
              {});
}

GLuint Programs::build(const UserShaders& shaders, bool writes_gbuffer) {
  const UserText text = writes_gbuffer ? text_for_gbuffer(shaders) : text_for_colors(shaders);
  return link({text.vertex.c_str()}, {text.fragment.c_str()}, text.outputs);
}

GLuint Programs::link(Texts vertex, Texts fragment,
                      const std::vector<shader::FragmentOutput>& outputs) {
  const GLuint name = gl.CreateProgram();
  std::string log = vertex.size() == 0 ? "" : attach_shader(gl, name, GL_VERTEX_SHADER, vertex);
  log += attach_shader(gl, name, GL_FRAGMENT_SHADER, fragment);
  // Before OpenGL 3.0 a shader with such outputs does not compile, and the log says so.
  if (!outputs.empty() && gl.has_version(3, 0)) {
    for (const shader::FragmentOutput& output : outputs) {
      gl.BindFragDataLocation(name, output.draw_buffer, output.name.c_str());
    }
  }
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

void Programs::enable_point_size(bool is_enabled) {
  if (std::exchange(sets_point_size_, is_enabled) == is_enabled) return;
  gl.set_enabled(GL_VERTEX_PROGRAM_POINT_SIZE, is_enabled);
}

}  // namespace rc::gl
