// The commands that put a program together, link it and use it.
#include <algorithm>
#include <string>
#include <utility>

#include "base/errors.h"
#include "base/files.h"
#include "gl_driver/api/entry.h"
#include "gl_driver/api/text.h"
#include "gl_driver/programs/objects.h"
#include "glsl/limits.h"

namespace rc::gl {
namespace {

bool has_attached(const ProgramObject& program, shader::Stage stage) {
  return std::ranges::count(program.shaders, stage, &ShaderObject::stage) > 0;
}

void attach_shader(Context& c, GLuint program_name, GLuint shader_name) {
  const auto program = program_named(c, program_name);
  const auto object = shader_named(c, shader_name);
  require(std::ranges::count(program->shaders, object) == 0, GL_INVALID_OPERATION,
          "the shader is attached already");
  require(!c.api.is_es() || !has_attached(*program, object->stage), GL_INVALID_OPERATION,
          "an ES program takes one shader for each stage");
  program->shaders.push_back(object);
  ++object->users;
}

void detach_shader(Context& c, GLuint program_name, GLuint shader_name) {
  const auto program = program_named(c, program_name);
  const auto object = shader_named(c, shader_name);
  require(std::erase(program->shaders, object) > 0, GL_INVALID_OPERATION,
          "the shader is not attached");
  remove_user(c, *object);
}

std::string users_name(const GLchar* name) {
  require(!text_at(name).starts_with("gl_"), GL_INVALID_OPERATION,
          "a name that starts with gl_ cannot be bound");
  return std::string(text_at(name));
}

void bind_attribute(Context& c, GLuint name, GLuint index, const GLchar* variable) {
  const auto program = program_named(c, name);
  program->next_link.attributes[users_name(variable)] = generic_attribute(index);
}

void bind_output(Context& c, GLuint name, GLuint draw_buffer, GLuint index,
                 const GLchar* variable) {
  const auto program = program_named(c, name);
  const GLuint buffers = index == 0 ? limits::draw_buffers : limits::dual_source_draw_buffers;
  require(index <= 1 && draw_buffer < buffers, GL_INVALID_VALUE, "there is no such colour output");
  program->next_link.outputs[users_name(variable)] = {draw_buffer, index};
}

void capture_varyings(Context& c, GLuint name, GLsizei count, const GLchar* const* varyings,
                      GLenum mode) {
  const auto program = program_named(c, name);
  const bool are_apart =
      one_of(mode, {GL_INTERLEAVED_ATTRIBS, GL_SEPARATE_ATTRIBS}) == GL_SEPARATE_ATTRIBS;
  require(count >= 0 && (!are_apart || count <= limits::separate_attributes), GL_INVALID_VALUE);
  program->next_link.captures_apart = are_apart;
  program->next_link.captured.clear();
  for (GLsizei i = 0; i < count; ++i)
    program->next_link.captured.emplace_back(text_at(varyings[i]));
}

std::shared_ptr<const shader::Linked> link_shaders(const Api& api, const ProgramObject& program) {
  std::vector<glsl::UnitHandle> units;
  for (const auto& object : program.shaders) {
    if (!object->unit)
      throw InputError("shader " + std::to_string(object->name) + " is not compiled");
    units.push_back(object->unit);
  }
  if (api.is_es() && units.size() < 2) {
    throw InputError("an ES program needs a vertex shader and a fragment shader");
  }
  if (!units.empty()) return glsl::link(units, program.next_link);
  if (api.is_core()) throw InputError("the program has no shaders");
  return std::make_shared<shader::Linked>();
}

void install(Context& c, std::shared_ptr<Executable> executable) {
  c.programs.executable = std::move(executable);
  c.changed(stale::textures);
}

void link_program(Context& c, GLuint name) {
  const auto program = program_named(c, name);
  require(program->captures == 0, GL_INVALID_OPERATION, "transform feedback is using the program");
  program->executable.reset();
  program->is_validated = false;
  program->log.clear();
  try {
    program->executable = std::make_shared<Executable>(
        link_shaders(c.api, *program),
        program->next_link.captures_apart ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS);
    program->executable->has_scalar_shadows = std::ranges::any_of(
        program->shaders,
        [](const auto& object) { return glsl::version_of(*object->unit).number >= 130; });
    program->executable->source_hash = content_hash([&](const auto& take) {
      for (const auto& object : program->shaders) take(object->source);
    });
    if (program == c.programs.current) install(c, program->executable);
  } catch (const InputError& error) {
    program->log = std::string(error.what()) + '\n';
  }
}

void use_program(Context& c, GLuint name) {
  require(!c.transform_feedback.bound->is_capturing(), GL_INVALID_OPERATION,
          "transform feedback is active");
  if (name == 0) return release_program(c);
  const auto program = program_named(c, name);
  require(program->executable != nullptr, GL_INVALID_OPERATION, "the program is not linked");
  ++program->users;
  release_program(c);
  c.programs.current = program;
  install(c, program->executable);
}

void validate_program(Context& c, GLuint name) {
  const auto program = program_named(c, name);
  program->is_validated = program->executable && !program->executable->has_clashing_samplers();
  if (!program->executable) return;  // the log says why
  program->log = program->is_validated ? "" : "samplers of different types use one texture unit\n";
}

void set_program_parameter(Context& c, GLuint name, GLenum parameter, GLint value) {
  const auto program = program_named(c, name);
  one_of(parameter, {GL_PROGRAM_BINARY_RETRIEVABLE_HINT});
  require(value == GL_FALSE || value == GL_TRUE, GL_INVALID_VALUE);
  program->has_retrievable_binary = value == GL_TRUE;
}

}  // namespace

void release_program(Context& c) {
  const auto program = std::exchange(c.programs.current, nullptr);
  if (!program) return;
  remove_user(c, *program);
  install(c, nullptr);
}

void get_attached_shaders(Context& c, GLuint program, GLsizei capacity, GLsizei* count,
                          GLuint* out) {
  const auto& shaders = program_named(c, program)->shaders;
  require(capacity >= 0, GL_INVALID_VALUE);
  const auto stored = std::min<std::ptrdiff_t>(capacity, std::ssize(shaders));
  for (int i = 0; out != nullptr && i < stored; ++i) out[i] = shaders[i]->name;
  Values(stored).store(count);
}

GL_UNLISTED(glCreateProgram,
            [](Context& c) { return add_object(c, std::make_shared<ProgramObject>()); })
GL_UNLISTED(glAttachShader, attach_shader)
GL_UNLISTED(glDetachShader, detach_shader)
GL_UNLISTED(glGetAttachedShaders, get_attached_shaders)
GL_UNLISTED(glBindAttribLocation, bind_attribute)
GL_UNLISTED(glBindFragDataLocationIndexed, bind_output)
GL_UNLISTED(glBindFragDataLocation,
            [](Context& c, GLuint name, GLuint buffer, const GLchar* variable) {
              bind_output(c, name, buffer, 0, variable);
            })
GL_UNLISTED(glTransformFeedbackVaryings, capture_varyings)
GL_UNLISTED(glLinkProgram, link_program)
GL_LISTED(glUseProgram, use_program)
GL_UNLISTED(glValidateProgram, validate_program)

GL_UNLISTED(glProgramParameteri, set_program_parameter)
GL_UNLISTED(glProgramBinary, [](Context& c, GLuint name, GLenum, const void*, GLsizei) {
  program_named(c, name)->executable.reset();
  fail(GL_INVALID_ENUM, "there are no binary formats");
})
GL_UNLISTED(glGetProgramBinary,
            [](Context& c, GLuint name, GLsizei, GLsizei* length, GLenum*, void*) {
              program_named(c, name);
              Values(0).store(length);
              fail(GL_INVALID_OPERATION, "there are no binary formats");
            })

}  // namespace rc::gl
