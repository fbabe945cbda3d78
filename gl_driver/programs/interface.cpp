// What a linked program says of its attributes, uniforms, blocks, outputs and captured varyings.
#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/text.h"
#include "gl_driver/programs/objects.h"
#include "gl_driver/programs/tokens.h"
#include "glsl/limits.h"

namespace rc::gl {
namespace {

using shader::Named;
using shader::Uniform;

// By Scalar, and then by size.
constexpr GLenum vector_types[4][4] = {
    {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
    {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
    {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
    {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}};

constexpr GLenum matrix_types[3][3] = {{GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
                                       {GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
                                       {GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4}};

// By SamplerShape, and then by Scalar, with the one that compares last.
#define GL_SAMPLERS(SHAPE) \
  GL_SAMPLER_##SHAPE, GL_INT_SAMPLER_##SHAPE, GL_UNSIGNED_INT_SAMPLER_##SHAPE
constexpr GLenum sampler_types[][4] = {{GL_SAMPLERS(1D), GL_SAMPLER_1D_SHADOW},
                                       {GL_SAMPLERS(2D), GL_SAMPLER_2D_SHADOW},
                                       {GL_SAMPLERS(3D)},
                                       {GL_SAMPLERS(CUBE), GL_SAMPLER_CUBE_SHADOW},
                                       {GL_SAMPLERS(2D_RECT), GL_SAMPLER_2D_RECT_SHADOW},
                                       {GL_SAMPLERS(1D_ARRAY), GL_SAMPLER_1D_ARRAY_SHADOW},
                                       {GL_SAMPLERS(2D_ARRAY), GL_SAMPLER_2D_ARRAY_SHADOW},
                                       {GL_SAMPLERS(BUFFER)},
                                       {GL_SAMPLERS(2D_MULTISAMPLE)},
                                       {GL_SAMPLERS(2D_MULTISAMPLE_ARRAY)}};
#undef GL_SAMPLERS

GLenum type_token(const shader::DataType& type) {
  const auto scalar = static_cast<int>(type.scalar);
  if (type.sampler)
    return sampler_types[static_cast<int>(*type.sampler)][type.compares ? 3 : scalar];
  return type.columns > 1 ? matrix_types[type.columns - 2][type.rows - 2]
                          : vector_types[scalar][type.rows - 1];
}

// A uniform that is an array is reported by its first element.
std::string reported_name(const Uniform* uniform) {
  return uniform->array_size > 0 ? uniform->name + "[0]" : uniform->name;
}
std::string reported_name(const Named& variable) { return variable.name; }
std::string reported_name(const shader::UniformBlock& block) { return block.name; }

template <class Item>
std::size_t longest_name(const std::vector<Item>& items) {
  std::size_t longest = 0;
  for (const Item& item : items) longest = std::max(longest, stored_size(reported_name(item)));
  return longest;
}

template <class Item>
const Item& item_at(const std::vector<Item>& items, GLuint index) {
  require(index < items.size(), GL_INVALID_VALUE, "the program has nothing with that index");
  return items[index];
}

// Which of the variable's elements `name` is, as "weights" or "weights[2]" may be.
std::optional<int> element_named(const Named& variable, std::string_view name) {
  if (!name.starts_with(variable.name)) return std::nullopt;
  name.remove_prefix(variable.name.size());
  if (name.empty()) return 0;
  int element = -1;
  std::from_chars(name.data() + 1, name.data() + name.size(), element);
  const bool is_element =
      element >= 0 && element < variable.array_size && name == '[' + std::to_string(element) + ']';
  return is_element ? std::optional(element) : std::nullopt;
}

const Executable& interface_named(const Context& c, GLuint program) {
  return interface_of(*program_named(c, program));
}

const Named& variable_of(const Named& variable) { return variable; }
const Named& variable_of(const Uniform* uniform) { return *uniform; }

int active_size(const Named& variable) { return variable.elements(); }
int active_size(const Uniform* uniform) { return uniform->elements() - uniform->unread_elements; }

// glGetActiveUniform and its kin. `list` picks the variables out of an Executable.
template <class List>
auto describer(List list) {
  return [list](Context& c, GLuint program, GLuint index, GLsizei capacity, GLsizei* length,
                GLint* size, GLenum* type, GLchar* name) {
    const auto& item = item_at(list(interface_named(c, program)), index);
    store_text(reported_name(item), capacity, length, name);
    Values(active_size(item)).store(size);
    Values(type_token(variable_of(item).type)).store(type);
  };
}

GLint attribute_location(Context& c, GLuint program, const GLchar* name) {
  for (const shader::VertexInput& input : executable_named(c, program).linked->attributes) {
    const auto element = element_named(input, text_at(name));
    if (!element || input.number < attribute::generic) continue;
    return input.number - attribute::generic + *element * input.type.columns;
  }
  return -1;
}

// The draw buffer and the index.
ivec2 output_location(Context& c, GLuint program, const GLchar* name) {
  for (const shader::FragmentOutput& output : executable_named(c, program).linked->outputs) {
    if (const auto i = element_named(output, text_at(name)))
      return {output.draw_buffer + *i, output.index};
  }
  return {-1, -1};
}

GLint uniform_location(Context& c, GLuint program, const GLchar* name) {
  const auto& locations = executable_named(c, program).locations;
  const std::string_view wanted = text_at(name);
  for (std::size_t i = 0; i < locations.size(); i += locations[i].uniform->elements()) {
    if (const auto element = element_named(*locations[i].uniform, wanted))
      return *element < active_size(locations[i].uniform) ? GLint(i) + *element : -1;
  }
  return -1;
}

template <class Item, class Matches>
GLuint index_where(const std::vector<Item>& items, const Matches& matches) {
  const auto found = std::ranges::find_if(items, matches);
  return found != items.end() ? found - items.begin() : GL_INVALID_INDEX;
}

void get_uniform_indices(Context& c, GLuint program, GLsizei count, const GLchar* const* names,
                         GLuint* out) {
  const auto& uniforms = interface_named(c, program).uniforms;
  require(count >= 0, GL_INVALID_VALUE);
  for (GLsizei i = 0; i < count; ++i) {
    out[i] = index_where(uniforms, [&](const Uniform* uniform) {
      return element_named(*uniform, text_at(names[i])) == 0;
    });
  }
}

Values uniform_parameter(const Uniform& uniform, GLenum name) {
  const auto in_block = [&](int value) { return uniform.block >= 0 ? value : -1; };
  const bool is_matrix = uniform.type.columns > 1;
  switch (name) {
    case GL_UNIFORM_TYPE: return type_token(uniform.type);
    case GL_UNIFORM_SIZE: return active_size(&uniform);
    case GL_UNIFORM_NAME_LENGTH: return stored_size(reported_name(&uniform));
    case GL_UNIFORM_BLOCK_INDEX: return uniform.block;
    case GL_UNIFORM_OFFSET: return in_block(static_cast<int>(uniform.first));
    case GL_UNIFORM_ARRAY_STRIDE:
      return in_block(uniform.array_size > 0 ? uniform.array_stride : 0);
    case GL_UNIFORM_MATRIX_STRIDE: return in_block(is_matrix ? uniform.matrix_stride : 0);
    case GL_UNIFORM_IS_ROW_MAJOR: return is_matrix && uniform.is_row_major;
    default: fail(GL_INVALID_ENUM);
  }
}

void get_uniform_parameters(Context& c, GLuint program, GLsizei count, const GLuint* indices,
                            GLenum name, GLint* out) {
  const auto& uniforms = interface_named(c, program).uniforms;
  for (const GLuint index : names_in(count, indices)) item_at(uniforms, index);
  for (const GLuint index : names_in(count, indices))
    uniform_parameter(*uniforms[index], name).store(out++);
}

GLuint block_index(Context& c, GLuint program, const GLchar* name) {
  const std::string wanted(text_at(name));
  return index_where(interface_named(c, program).linked->blocks, [&](const auto& block) {
    return block.name == wanted || block.name == wanted + "[0]";
  });
}

// The blocks of an array have their members in common.
std::vector<GLint> members_of(const Executable& executable, GLuint block) {
  const auto stem = [&](std::size_t index) {
    const std::string_view name = executable.linked->blocks[index].name;
    return name.substr(0, name.find('['));
  };
  std::vector<GLint> members;
  for (int i = 0; i < std::ssize(executable.uniforms); ++i) {
    const int its_block = executable.uniforms[i]->block;
    if (its_block >= 0 && stem(its_block) == stem(block)) members.push_back(i);
  }
  return members;
}

Values block_parameter(const Executable& executable, GLuint index, GLenum name) {
  const shader::UniformBlock& block = executable.linked->blocks[index];
  switch (name) {
    case GL_UNIFORM_BLOCK_BINDING: return executable.block_bindings[index];
    case GL_UNIFORM_BLOCK_DATA_SIZE: return block.bytes;
    case GL_UNIFORM_BLOCK_NAME_LENGTH: return stored_size(block.name);
    case GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS: return members_of(executable, index).size();
    default:
      return block.is_used_by[index_from(name, GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER, 3)];
  }
}

void get_block_parameter(Context& c, GLuint program, GLuint index, GLenum name, GLint* out) {
  const Executable& executable = interface_named(c, program);
  item_at(executable.linked->blocks, index);
  if (name == GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES) {
    std::ranges::copy(members_of(executable, index), out);
  } else {
    block_parameter(executable, index, existing(c.api, name)).store(out);
  }
}

void bind_block(Context& c, GLuint program, GLuint index, GLuint binding) {
  item_at(interface_named(c, program).linked->blocks, index);
  require(binding < limits::combined_uniform_blocks, GL_INVALID_VALUE, "there is no such binding");
  executable_named(c, program).block_bindings[index] = binding;
}

const shader::GeometryLayout& geometry_of(const Executable& executable) {
  require(executable.has(shader::Stage::geometry), GL_INVALID_OPERATION,
          "the program has no linked geometry shader");
  return executable.linked->geometry;
}

}  // namespace

Values program_parameter(const Context& c, const ProgramObject& program, GLenum name) {
  const Executable& executable = interface_of(program);
  const shader::Linked& linked = *executable.linked;
  switch (existing(c.api, name)) {
    case GL_DELETE_STATUS: return program.is_deleted;
    case GL_LINK_STATUS: return program.executable != nullptr;
    case GL_VALIDATE_STATUS: return program.is_validated;
    case GL_INFO_LOG_LENGTH: return stored_size(program.log);
    case GL_ATTACHED_SHADERS: return program.shaders.size();
    case GL_ACTIVE_ATTRIBUTES: return linked.attributes.size();
    case GL_ACTIVE_ATTRIBUTE_MAX_LENGTH: return longest_name(linked.attributes);
    case GL_ACTIVE_UNIFORMS: return executable.uniforms.size();
    case GL_ACTIVE_UNIFORM_MAX_LENGTH: return longest_name(executable.uniforms);
    case GL_ACTIVE_UNIFORM_BLOCKS: return linked.blocks.size();
    case GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH: return longest_name(linked.blocks);
    case GL_TRANSFORM_FEEDBACK_VARYINGS: return linked.captured.size();
    case GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH: return longest_name(linked.captured);
    case GL_TRANSFORM_FEEDBACK_BUFFER_MODE: return executable.capture_mode;
    case GL_GEOMETRY_INPUT_TYPE: return geometry_of(executable).input;
    case GL_GEOMETRY_OUTPUT_TYPE: return geometry_of(executable).output;
    case GL_GEOMETRY_VERTICES_OUT: return geometry_of(executable).most_vertices;
    case GL_PROGRAM_BINARY_RETRIEVABLE_HINT: return program.has_retrievable_binary;
    case GL_PROGRAM_BINARY_LENGTH: return 0;
    default: fail(GL_INVALID_ENUM);
  }
}

GL_UNLISTED(glGetProgramiv, [](Context& c, GLuint program, GLenum name, GLint* out) {
  program_parameter(c, *program_named(c, program), name).store(out);
})
GL_UNLISTED(glGetActiveAttrib, describer([](auto& e) -> auto& { return e.linked->attributes; }))
GL_UNLISTED(glGetActiveUniform, describer([](auto& e) -> auto& { return e.uniforms; }))
GL_UNLISTED(glGetTransformFeedbackVarying,
            describer([](auto& e) -> auto& { return e.linked->captured; }))
GL_UNLISTED_OR(glGetAttribLocation, -1, attribute_location)
GL_UNLISTED_OR(glGetUniformLocation, -1, uniform_location)
GL_UNLISTED_OR(glGetFragDataLocation, -1, [](Context& c, GLuint program, const GLchar* name) {
  return output_location(c, program, name).x;
})
GL_UNLISTED_OR(glGetFragDataIndex, -1, [](Context& c, GLuint program, const GLchar* name) {
  return output_location(c, program, name).y;
})
GL_UNLISTED(glGetUniformIndices, get_uniform_indices)
GL_UNLISTED(glGetActiveUniformsiv, get_uniform_parameters)
GL_UNLISTED(glGetActiveUniformName, [](Context& c, GLuint program, GLuint index, auto... out) {
  store_text(reported_name(item_at(interface_named(c, program).uniforms, index)), out...);
})
GL_UNLISTED_OR(glGetUniformBlockIndex, GL_INVALID_INDEX, block_index)
GL_UNLISTED(glGetActiveUniformBlockiv, get_block_parameter)
GL_UNLISTED(glGetActiveUniformBlockName, [](Context& c, GLuint program, GLuint index, auto... out) {
  store_text(item_at(interface_named(c, program).linked->blocks, index).name, out...);
})
GL_LISTED(glUniformBlockBinding, bind_block)

}  // namespace rc::gl
