// Shader and program objects (OpenGL 3.3, sections 2.11.1 and 2.11.2).
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "gl_driver/api/values.h"
#include "gl_driver/programs/program_state.h"
#include "glsl/glsl.h"

namespace rc::gl {

// One that is deleted keeps its name for as long as it has users.
struct GlslObject {
  virtual ~GlslObject() = default;

  GLuint name = 0;
  std::string log;
  bool is_deleted = false;
  std::atomic<int> users = 0;  // programs that a shader is attached to; contexts that use a program
};

struct ShaderObject : GlslObject {
  shader::Stage stage = shader::Stage::vertex;
  std::string source;
  glsl::UnitHandle unit;  // null unless the last compilation succeeded
};

struct ProgramObject : GlslObject {
  std::vector<std::shared_ptr<ShaderObject>> shaders;
  glsl::LinkOptions next_link;
  std::shared_ptr<Executable> executable;  // null unless the last link succeeded
  bool is_validated = false;
  bool has_retrievable_binary = false;
  std::atomic<int> captures = 0;  // active transform feedback objects that use it
};

// GL_INVALID_VALUE for a name that is not in use, and GL_INVALID_OPERATION for the other kind's.
std::shared_ptr<GlslObject> glsl_object_named(const Context& c, GLuint name);
std::shared_ptr<ShaderObject> shader_named(const Context& c, GLuint name);
std::shared_ptr<ProgramObject> program_named(const Context& c, GLuint name);

// Also GL_INVALID_OPERATION if the program is not linked.
Executable& executable_named(const Context& c, GLuint name);

// For queries that count things: a program that is not linked has none of any.
const Executable& interface_of(const ProgramObject& program);

// Returns its new name.
GLuint add_object(Context& c, std::shared_ptr<GlslObject> object);
void delete_object(Context& c, GlslObject& object);
void remove_user(Context& c, GlslObject& object);

// Of glGetShaderiv and glGetProgramiv.
Values shader_parameter(const ShaderObject& object, GLenum name);
Values program_parameter(const Context& c, const ProgramObject& program, GLenum name);

void get_attached_shaders(Context& c, GLuint program, GLsizei capacity, GLsizei* count,
                          GLuint* out);

}  // namespace rc::gl
