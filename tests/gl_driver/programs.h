// Programs and buffers, in a line each.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tests/gl_driver/canvas.h"

namespace rc::test {

// A stage with no text is left out.
struct ShaderSources {
  std::string vertex;
  std::string fragment;
  std::string geometry;
  std::vector<const char*> captured;
};

inline GLuint compiled(GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  return shader;
}

// Its shaders go with it.
inline GLuint linked(const ShaderSources& sources) {
  const GLuint program = glCreateProgram();
  for (const auto& [stage, source] : {std::pair(GL_VERTEX_SHADER, sources.vertex),
                                      std::pair(GL_GEOMETRY_SHADER, sources.geometry),
                                      std::pair(GL_FRAGMENT_SHADER, sources.fragment)}) {
    if (source.empty()) continue;
    const GLuint shader = compiled(stage, source);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glTransformFeedbackVaryings(program, static_cast<GLsizei>(sources.captured.size()),
                              sources.captured.data(), GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  return program;
}

inline GLint program_integer(GLuint program, GLenum name) {
  GLint value = -1;
  glGetProgramiv(program, name, &value);
  return value;
}

inline std::string log_of(GLuint object) {
  std::array<char, 1024> log{};
  glGetInfoLogARB(object, log.size(), nullptr, log.data());
  return log.data();
}

// Throws with the logs if it does not link.
inline GLuint use(const ShaderSources& sources) {
  const GLuint program = linked(sources);
  if (program_integer(program, GL_LINK_STATUS) == GL_FALSE) {
    std::array<GLuint, 3> shaders{};
    glGetAttachedShaders(program, shaders.size(), nullptr, shaders.data());
    throw std::runtime_error(log_of(shaders[0]) + log_of(shaders[1]) + log_of(shaders[2]) +
                             log_of(program));
  }
  glUseProgram(program);
  return program;
}

// In the program that is in use.
inline GLint uniform(const char* name) {
  return glGetUniformLocation(get_integer(GL_CURRENT_PROGRAM), name);
}

template <class T>
GLuint bind_buffer_of(GLenum target, const std::vector<T>& values) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, values.size() * sizeof(T), values.data(), GL_STATIC_DRAW);
  return buffer;
}

template <class T>
std::vector<T> contents_of(GLenum target, std::size_t count) {
  std::vector<T> values(count);
  glGetBufferSubData(target, 0, count * sizeof(T), values.data());
  return values;
}

}  // namespace rc::test
