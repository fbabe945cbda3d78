#include "gl_backend/glsl/user_uniforms.h"

#include <array>
#include <numeric>

namespace rc::gl {
namespace {

void send_words(const Api& gl, GLint location, const shader::Uniform& uniform,
                const shader::Word* words) {
  const shader::DataType& type = uniform.type;
  const GLsizei count = uniform.elements();
  const auto* floats = reinterpret_cast<const GLfloat*>(words);
  if (type.columns > 1) {
    const std::array by_shape{gl.UniformMatrix2fv,   gl.UniformMatrix2x3fv, gl.UniformMatrix2x4fv,
                              gl.UniformMatrix3x2fv, gl.UniformMatrix3fv,   gl.UniformMatrix3x4fv,
                              gl.UniformMatrix4x2fv, gl.UniformMatrix4x3fv, gl.UniformMatrix4fv};
    by_shape[3 * (type.columns - 2) + type.rows - 2](location, count, GL_FALSE, floats);
  } else if (type.scalar == shader::Scalar::float_) {
    const std::array by_size{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv};
    by_size[type.rows - 1](location, count, floats);
  } else if (type.scalar == shader::Scalar::uint) {
    const std::array by_size{gl.Uniform1uiv, gl.Uniform2uiv, gl.Uniform3uiv, gl.Uniform4uiv};
    by_size[type.rows - 1](location, count, words);
  } else {
    const std::array by_size{gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv, gl.Uniform4iv};
    by_size[type.rows - 1](location, count, reinterpret_cast<const GLint*>(words));
  }
}

void send_units(const Api& gl, GLint location, const shader::Uniform& uniform) {
  std::vector<GLint> units(uniform.elements());
  std::iota(units.begin(), units.end(), uniform.first);
  gl.Uniform1iv(location, uniform.elements(), units.data());
}

}  // namespace

void UserUniforms::set(const UserShaders& shaders, GLuint program) {
  for (const shader::Uniform& uniform : shaders.program->uniforms) {
    if (!uniform.is_used || uniform.block >= 0 || uniform.name.starts_with("gl_")) continue;
    const GLint location = gl.GetUniformLocation(program, uniform.name.c_str());
    if (location < 0) continue;
    if (uniform.type.sampler) {
      send_units(gl, location, uniform);
    } else {
      send_words(gl, location, uniform, &(*shaders.words)[uniform.first]);
    }
  }
  set_blocks(shaders, program);
}

void UserUniforms::set_blocks(const UserShaders& shaders, GLuint program) {
  for (GLuint i = 0; i < shaders.blocks.size(); ++i) {
    const shader::UniformBlock& block = shaders.program->blocks[i];
    const GLuint index = gl.GetUniformBlockIndex(program, block.name.c_str());
    if (index == GL_INVALID_INDEX) continue;
    while (block_buffers_.size() <= i) gl.GenBuffers(1, &block_buffers_.emplace_back());
    const auto bytes = std::as_bytes(shaders.blocks[i].words);
    gl.UniformBlockBinding(program, index, i);
    gl.BindBufferBase(GL_UNIFORM_BUFFER, i, block_buffers_[i]);
    gl.BufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
  }
}

}  // namespace rc::gl
