// The commands for shader objects.
#include <string>

#include "base/errors.h"
#include "gl_driver/api/entry.h"
#include "gl_driver/api/text.h"
#include "gl_driver/programs/objects.h"
#include "gl_driver/programs/tokens.h"

namespace rc::gl {
namespace {

GLuint create_shader(Context& c, GLenum type) {
  auto object = std::make_shared<ShaderObject>();
  object->stage = from_gl<shader::Stage>(existing(c.api, type));
  return add_object(c, object);
}

void shader_source(Context& c, GLuint name, GLsizei count, const GLchar* const* strings,
                   const GLint* lengths) {
  const auto object = shader_named(c, name);
  require(count >= 0 && strings != nullptr, GL_INVALID_VALUE);
  std::string source;
  for (GLsizei i = 0; i < count; ++i) {
    require(strings[i] != nullptr, GL_INVALID_OPERATION, "one of the strings is null");
    source += text_at(strings[i], lengths != nullptr ? lengths[i] : -1);
  }
  // Many programs count the last NUL in a length.
  source.resize(text_at(source.c_str()).size());
  object->source = std::move(source);
}

glsl::CompileOptions options_for(const Api& api) {
  if (!api.is_es()) return {.has_fixed_state = api.is_compatibility()};
  return {.unstated = {100, true},
          .latest = 0,
          .latest_es = api.is_in(apis::es2) ? 100 : 300,
          .has_fixed_state = false};
}

void compile_shader(Context& c, GLuint name) {
  const auto object = shader_named(c, name);
  object->unit.reset();
  object->log.clear();
  try {
    object->unit = glsl::compile(object->stage, {"shader " + std::to_string(name), object->source},
                                 options_for(c.api));
  } catch (const InputError& error) {
    object->log = std::string(error.what()) + '\n';
  }
}

// Every precision is that of a 32-bit number.
void get_precision_format(Context&, GLenum stage, GLenum type, GLint* range, GLint* precision) {
  one_of(stage, {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER});
  const bool is_float = index_from(type, GL_LOW_FLOAT, 6) < 3;
  Values(is_float ? ivec2(127) : ivec2(31, 30)).store(range);
  Values(is_float ? 23 : 0).store(precision);
}

}  // namespace

Values shader_parameter(const ShaderObject& object, GLenum name) {
  switch (name) {
    case GL_SHADER_TYPE: return object.stage;
    case GL_DELETE_STATUS: return object.is_deleted;
    case GL_COMPILE_STATUS: return object.unit != nullptr;
    case GL_INFO_LOG_LENGTH: return stored_size(object.log);
    case GL_SHADER_SOURCE_LENGTH: return stored_size(object.source);
    default: fail(GL_INVALID_ENUM);
  }
}

GL_UNLISTED(glCreateShader, create_shader)
GL_UNLISTED(glShaderSource, shader_source)
GL_UNLISTED(glCompileShader, compile_shader)
GL_UNLISTED(glGetShaderiv, [](Context& c, GLuint object, GLenum name, GLint* out) {
  shader_parameter(*shader_named(c, object), name).store(out);
})
GL_UNLISTED(glGetShaderSource,
            [](Context& c, GLuint name, GLsizei capacity, GLsizei* length, GLchar* out) {
              store_text(shader_named(c, name)->source, capacity, length, out);
            })
GL_UNLISTED(glGetShaderPrecisionFormat, get_precision_format)
GL_UNLISTED(glReleaseShaderCompiler, [](Context&) {})
GL_UNLISTED(glShaderBinary,
            [](Context&, GLsizei count, const GLuint*, GLenum, const void*, GLsizei length) {
              require(count >= 0 && length >= 0, GL_INVALID_VALUE);
              fail(GL_INVALID_ENUM, "there are no binary formats");
            })

}  // namespace rc::gl
