#include "gl_driver/programs/objects.h"

#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/text.h"

namespace rc::gl {
namespace {

template <class Object>
std::shared_ptr<Object> object_as(const Context& c, GLuint name, const char* complaint) {
  auto object = std::dynamic_pointer_cast<Object>(glsl_object_named(c, name));
  require(object != nullptr, GL_INVALID_OPERATION, complaint);
  return object;
}

void free_if_unused(Context& c, GlslObject& object) {
  if (!object.is_deleted || object.users > 0) return;
  const auto last_handle = c.shared->glsl_objects.erase(object.name);
  if (auto* program = dynamic_cast<ProgramObject*>(&object)) {
    for (const auto& attached : std::exchange(program->shaders, {})) remove_user(c, *attached);
  }
}

template <class Object>
bool is_object(Context& c, GLuint name) {
  return std::dynamic_pointer_cast<Object>(c.shared->glsl_objects.find(name)) != nullptr;
}

template <auto named>
void delete_named(Context& c, GLuint name) {
  if (name != 0) delete_object(c, *named(c, name));
}

template <auto named>
void get_log(Context& c, GLuint name, GLsizei capacity, GLsizei* length, GLchar* out) {
  store_text(named(c, name)->log, capacity, length, out);
}

// ARB_shader_objects has one command for both kinds, with the same tokens.
template <class Number>
void get_object_parameter(Context& c, GLuint handle, GLenum name, Number* out) {
  const auto object = glsl_object_named(c, handle);
  const auto* program = dynamic_cast<const ProgramObject*>(object.get());
  if (name == GL_OBJECT_TYPE_ARB) {
    Values(program != nullptr ? GL_PROGRAM_OBJECT_ARB : GL_SHADER_OBJECT_ARB).store(out);
  } else if (program != nullptr) {
    program_parameter(c, *program, name).store(out);
  } else {
    shader_parameter(*shader_named(c, handle), name).store(out);
  }
}

}  // namespace

std::shared_ptr<GlslObject> glsl_object_named(const Context& c, GLuint name) {
  auto object = c.shared->glsl_objects.find(name);
  require(object != nullptr, GL_INVALID_VALUE, "no shader or program has that name");
  return object;
}

std::shared_ptr<ShaderObject> shader_named(const Context& c, GLuint name) {
  return object_as<ShaderObject>(c, name, "that is the name of a program, not of a shader");
}

std::shared_ptr<ProgramObject> program_named(const Context& c, GLuint name) {
  return object_as<ProgramObject>(c, name, "that is the name of a shader, not of a program");
}

Executable& executable_named(const Context& c, GLuint name) {
  Executable* executable = program_named(c, name)->executable.get();
  require(executable != nullptr, GL_INVALID_OPERATION, "the program is not linked");
  return *executable;
}

const Executable& interface_of(const ProgramObject& program) {
  static const auto& nothing =  // hosts call GL from their exit handlers
      *new Executable(std::make_shared<shader::Linked>(), GL_INTERLEAVED_ATTRIBS);
  return program.executable ? *program.executable : nothing;
}

GLuint add_object(Context& c, std::shared_ptr<GlslObject> object) {
  const GLuint name = object->name = c.shared->glsl_objects.reserve(1);
  c.shared->glsl_objects.assign(name, std::move(object));
  return name;
}

void delete_object(Context& c, GlslObject& object) {
  object.is_deleted = true;
  free_if_unused(c, object);
}

void remove_user(Context& c, GlslObject& object) {
  --object.users;
  free_if_unused(c, object);
}

GL_UNLISTED(glIsShader, is_object<ShaderObject>)
GL_UNLISTED(glIsProgram, is_object<ProgramObject>)
GL_UNLISTED(glDeleteShader, delete_named<shader_named>)
GL_UNLISTED(glDeleteProgram, delete_named<program_named>)
GL_UNLISTED(glGetShaderInfoLog, get_log<shader_named>)
GL_UNLISTED(glGetProgramInfoLog, get_log<program_named>)

GL_UNLISTED(glDeleteObjectARB, delete_named<glsl_object_named>)
GL_UNLISTED(glGetInfoLogARB, get_log<glsl_object_named>)
GL_UNLISTED(glGetObjectParameterivARB, get_object_parameter<GLint>)
GL_UNLISTED(glGetObjectParameterfvARB, get_object_parameter<GLfloat>)
GL_UNLISTED(glGetAttachedObjectsARB, get_attached_shaders)
GL_UNLISTED(glGetHandleARB, [](Context& c, GLenum name) {
  one_of(name, {GL_PROGRAM_OBJECT_ARB});
  return name_of(c.programs.current);
})

}  // namespace rc::gl
