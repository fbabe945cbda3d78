#include "gl_backend/programs.h"

#include <fmt/core.h>

#include <string>

#include "base/errors.h"
#include "gl_backend/shaders.h"

namespace rc::gl {
namespace {

ProgramVariant variant_of(const LightingModel& model, bool clipped) {
  const bool base_alpha = model.base_map && model.base_map->format() == TextureFormat::alpha;
  ProgramVariant variant{.highlight = model.highlight,
                         .per_pixel = model.per_pixel,
                         .color_material = model.lighting.color_material,
                         .two_side = model.lighting.two_side,
                         .base_color = model.base_map && !base_alpha,
                         .base_alpha = base_alpha,
                         .normal_map = model.normal_map != nullptr,
                         .flip_green = model.normal_map && model.flip_green,
                         .clipped = clipped};
  for (const Light& light : model.lighting.lights->sources) {
    const bool positional = light.position.w != 0;
    variant.lights[variant.light_count++] = {
        positional, positional && light.attenuation != vec3(1, 0, 0), light.spot.has_value()};
  }
  return variant;
}

std::string preamble_of(const ProgramVariant& variant) {
  std::string text = "#version 120\n";
  const auto define = [&](std::string_view name, auto value) {
    text += fmt::format("#define {} {}\n", name, static_cast<int>(value));
  };
  define("PHONG", Highlight::phong);
  define("BLINN_PHONG", Highlight::blinn_phong);
  define("COOK_TORRANCE", Highlight::cook_torrance);
  define("HIGHLIGHT", variant.highlight);
  define("PER_PIXEL", variant.per_pixel);
  define("COLOR_MATERIAL", variant.color_material);
  define("TWO_SIDE", variant.two_side);
  define("BASE_COLOR", variant.base_color);
  define("BASE_ALPHA", variant.base_alpha);
  define("NORMAL_MAP", variant.normal_map);
  define("FLIP_GREEN", variant.flip_green);
  define("CLIPPED", variant.clipped);
  text += "#define LIGHTS";
  for (int i = 0; i < variant.light_count; ++i) {
    const LightKind& kind = variant.lights[i];
    text += fmt::format(" LIGHT({}, bvec3({}, {}, {}))", i, kind.positional, kind.attenuated,
                        kind.spot);
  }
  return text + "\n";
}

std::string info_log(decltype(Api::GetShaderInfoLog) read, GLuint object) {
  std::array<char, 2048> log{};
  read(object, log.size(), nullptr, log.data());
  return log.data();
}

// Returns the compiler's messages.
std::string attach_shader(const Api& gl, GLuint program, GLenum stage, const std::string& preamble,
                          const char* main) {
  const GLuint shader = gl.CreateShader(stage);
  const std::array sources{preamble.c_str(), lighting_glsl, main};
  gl.ShaderSource(shader, sources.size(), sources.data(), nullptr);
  gl.CompileShader(shader);
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);  // it lives as long as the program
  return info_log(gl.GetShaderInfoLog, shader);
}

}  // namespace

void Programs::use(const LightingModel& model, bool clipped) {
  const ProgramVariant variant = variant_of(model, clipped);
  auto found = programs_.find(variant);
  if (found == programs_.end()) found = programs_.emplace(variant, build(variant)).first;
  Program& program = found->second;
  bind(program.name);
  const vec3 surface(model.lighting.material.shininess, model.roughness, model.ior);
  if (program.surface.change(surface)) gl.Uniform3fv(program.surface_location, 1, &surface[0]);
}

Programs::Program Programs::build(const ProgramVariant& variant) {
  if (!has_glsl_) {
    throw BackendError(
        "needs GLSL 1.20, which this OpenGL driver lacks; choose a fixed-function technique");
  }
  const std::string preamble = preamble_of(variant);
  const GLuint name = gl.CreateProgram();
  std::string log = attach_shader(gl, name, GL_VERTEX_SHADER, preamble, vertex_glsl);
  log += attach_shader(gl, name, GL_FRAGMENT_SHADER, preamble, fragment_glsl);
  gl.LinkProgram(name);
  GLint linked = GL_FALSE;
  gl.GetProgramiv(name, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    log += info_log(gl.GetProgramInfoLog, name);
    gl.DeleteProgram(name);
    throw BackendError("the OpenGL driver rejected a shader:\n" + log);
  }
  bind(name);
  gl.Uniform1i(gl.GetUniformLocation(name, "base_map"), base_map_unit);
  gl.Uniform1i(gl.GetUniformLocation(name, "normal_map"), normal_map_unit);
  return {name, gl.GetUniformLocation(name, "surface")};
}

void Programs::bind(GLuint name) {
  if (bound_ != name) gl.UseProgram(name);
  bound_ = name;
}

}  // namespace rc::gl
