// The values of uniforms (OpenGL 3.3, section 2.11.4).
#include <algorithm>
#include <bit>
#include <type_traits>
#include <vector>

#include "gl_driver/api/entry.h"
#include "gl_driver/programs/objects.h"
#include "glsl/limits.h"

namespace rc::gl {
namespace {

using shader::Scalar;
using shader::Word;

// A command's arguments, but for the numbers.
struct UniformCall {
  GLint location;
  GLsizei count;
  Scalar scalar;
  int rows;
  int columns = 1;
  bool is_transposed = false;
};

const Executable::Location& location_in(const Executable& executable, GLint location) {
  require(location >= 0 && location < std::ssize(executable.locations), GL_INVALID_OPERATION,
          "the program has no uniform at that location");
  const auto [uniform, element] = executable.locations[location];
  require(element < uniform->elements() - uniform->unread_elements, GL_INVALID_OPERATION,
          "the location is past the last element that the shaders read");
  return executable.locations[location];
}

bool takes(const shader::DataType& type, const UniformCall& call) {
  if (type.sampler) return call.scalar == Scalar::int_ && call.rows == 1;
  return type.rows == call.rows && type.columns == call.columns &&
         (type.scalar == call.scalar || type.scalar == Scalar::bool_);
}

void set_image_units(Context& c, std::span<int> units, const std::byte* numbers) {
  const auto unit = [&](std::size_t i) { return load<GLint>(numbers + i * sizeof(GLint)); };
  for (std::size_t i = 0; i < units.size(); ++i) {
    require(unit(i) >= 0 && unit(i) < limits::combined_samplers, GL_INVALID_VALUE,
            "there is no such texture unit");
  }
  for (std::size_t i = 0; i < units.size(); ++i) c.set(units[i], unit(i), stale::textures);
}

// The one that belongs at place `i` among the uniform's own.
Word word_for(const UniformCall& call, Scalar scalar, const std::byte* numbers, int i) {
  if (call.is_transposed) {
    const int in_matrix = i % (call.rows * call.columns);
    i += in_matrix % call.rows * call.columns + in_matrix / call.rows - in_matrix;
  }
  const Word word = load<Word>(numbers + i * sizeof(Word));
  if (scalar != Scalar::bool_) return word;
  return (call.scalar == Scalar::float_ ? shader::to_float(word) != 0 : word != 0) ? 1 : 0;
}

void set_uniform(Context& c, const UniformCall& call, const std::byte* numbers) {
  require(call.count >= 0, GL_INVALID_VALUE, "the count is negative");
  require(!call.is_transposed || !c.api.is_in(apis::es2), GL_INVALID_VALUE,
          "ES 2.0 cannot transpose");
  require(c.programs.executable != nullptr, GL_INVALID_OPERATION, "no program is in use");
  if (call.location == -1) return;
  Executable& executable = *c.programs.executable;
  const auto [uniform, element] = location_in(executable, call.location);
  const shader::DataType& type = uniform->type;
  require(takes(type, call), GL_INVALID_OPERATION, "the uniform has another type or size");
  require(call.count <= 1 || uniform->array_size > 0, GL_INVALID_OPERATION,
          "the uniform is not an array");
  if (numbers == nullptr) return;

  const int count = std::min(call.count, uniform->elements() - element);
  if (type.sampler) {
    return set_image_units(
        c, std::span(executable.image_units).subspan(uniform->first + element, count), numbers);
  }
  const std::size_t first = uniform->first + element * type.words();
  const int words = count * type.words();
  const auto word = [&](int i) { return word_for(call, type.scalar, numbers, i); };
  int i = 0;
  while (i < words && (*executable.words)[first + i] == word(i)) ++i;
  if (i == words) return;
  if (executable.words.use_count() > 1) {
    executable.words = std::make_shared<std::vector<Word>>(*executable.words);
  }
  for (; i < words; ++i) (*executable.words)[first + i] = word(i);
  c.changed(stale::uniforms);
}

void set_copied_uniform(Context& c, const UniformCall& call,
                        const std::vector<std::byte>& numbers) {
  set_uniform(c, call, numbers.data());
}

void issue_uniform(Context& c, const UniformCall& call, const void* numbers) {
  const auto* first = static_cast<const std::byte*>(numbers);
  if (!c.lists.is_compiling()) {
    require_outside_begin_end(c);
    return set_uniform(c, call, first);
  }
  const int count = first != nullptr ? std::clamp(call.count, 0, limits::uniform_words) : 0;
  listed<set_copied_uniform>(
      c, call, std::vector(first, first + count * call.rows * call.columns * sizeof(Word)));
}

template <class T>
constexpr Scalar scalar_of = std::is_floating_point_v<T> ? Scalar::float_
                             : std::is_signed_v<T>       ? Scalar::int_
                                                         : Scalar::uint;

template <int rows, int columns = 1>
struct SetUniform {
  template <class T, class... Ts>
  void operator()(Context& c, GLint location, T first, Ts... rest) const {
    const std::array<T, rows> numbers{first, rest...};
    issue_uniform(c, {location, 1, scalar_of<T>, rows}, numbers.data());
  }
  template <class T>
  void operator()(Context& c, GLint location, GLsizei count, const T* numbers) const {
    issue_uniform(c, {location, count, scalar_of<T>, rows}, numbers);
  }
  void operator()(Context& c, GLint location, GLsizei count, GLboolean transposes,
                  const GLfloat* numbers) const {
    issue_uniform(c, {location, count, Scalar::float_, rows, columns, transposes != 0}, numbers);
  }
};

template <class Number>
void get_uniform(Context& c, GLuint program, GLint location, Number* out) {
  const Executable& executable = executable_named(c, program);
  const auto [uniform, element] = location_in(executable, location);
  const shader::DataType& type = uniform->type;
  if (type.sampler) return Values(executable.image_units[uniform->first + element]).store(out);
  for (int i = 0; out != nullptr && i < type.words(); ++i) {
    const Word word = (*executable.words)[uniform->first + element * type.words() + i];
    const Values value = type.scalar == Scalar::float_ ? Values(shader::to_float(word))
                         : type.scalar == Scalar::int_ ? Values(std::bit_cast<GLint>(word))
                                                       : Values(word);
    value.store(out + i);
  }
}

}  // namespace

#define GL_UNIFORMS(rows)                            \
  GL_ENTRIES(glUniform##rows##f, SetUniform<rows>{}) \
  GL_ENTRIES(glUniform##rows##i, SetUniform<rows>{}) \
  GL_ENTRIES(glUniform##rows##ui, SetUniform<rows>{})
GL_UNIFORMS(1)
GL_UNIFORMS(2)
GL_UNIFORMS(3)
GL_UNIFORMS(4)
GL_ENTRY(glUniformMatrix2fv, SetUniform<2, 2>{})
GL_ENTRY(glUniformMatrix2x3fv, SetUniform<3, 2>{})
GL_ENTRY(glUniformMatrix2x4fv, SetUniform<4, 2>{})
GL_ENTRY(glUniformMatrix3x2fv, SetUniform<2, 3>{})
GL_ENTRY(glUniformMatrix3fv, SetUniform<3, 3>{})
GL_ENTRY(glUniformMatrix3x4fv, SetUniform<4, 3>{})
GL_ENTRY(glUniformMatrix4x2fv, SetUniform<2, 4>{})
GL_ENTRY(glUniformMatrix4x3fv, SetUniform<3, 4>{})
GL_ENTRY(glUniformMatrix4fv, SetUniform<4, 4>{})
GL_UNLISTED(glGetUniformfv, get_uniform<GLfloat>)
GL_UNLISTED(glGetUniformiv, get_uniform<GLint>)
GL_UNLISTED(glGetUniformuiv, get_uniform<GLuint>)

}  // namespace rc::gl
