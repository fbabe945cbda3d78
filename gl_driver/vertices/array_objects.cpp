// Vertex array objects, and the arrays of generic attributes.
#include <bit>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

void bind_array_object(Context& c, GLuint name) {
  require(name == 0 || c.array_objects.is_used(name), GL_INVALID_OPERATION,
          "the name is not from glGenVertexArrays");
  const auto make = [&] { return std::make_shared<VertexArrayObject>(name); };
  c.arrays.object = name == 0 ? c.arrays.default_object : c.array_objects.find_or_make(name, make);
}

void delete_array_objects(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    if (c.array_objects.erase(name) == c.arrays.object) c.arrays.object = c.arrays.default_object;
  }
}

VertexArray& generic_array(Context& c, GLuint index) {
  return c.arrays.object->arrays[generic_attribute(index)];
}

bool is_integer_type(GLenum type) { return type >= GL_BYTE && type <= GL_UNSIGNED_INT; }

void set_generic_array(Context& c, GLuint index, GLint size, GLenum type, GLboolean normalizes,
                       GLsizei stride, const void* pointer) {
  VertexArray& array = generic_array(c, index);
  require((size >= 1 && size <= 4) || (size == GL_BGRA && !c.api.is_es()), GL_INVALID_VALUE);
  if (!is_integer_type(type) && !is_packed_type(type))
    one_of(type, {GL_HALF_FLOAT, GL_FLOAT, GL_DOUBLE, GL_FIXED});
  require(!is_packed_type(type) || size >= 4, GL_INVALID_OPERATION,
          "a packed type has four components");
  point_array(
      c, array,
      {size, existing(c.api, type), normalizes != 0 ? Reading::normalized : Reading::number},
      stride, pointer);
}

void set_integer_array(Context& c, GLuint index, GLint size, GLenum type, GLsizei stride,
                       const void* pointer) {
  VertexArray& array = generic_array(c, index);
  require(size >= 1 && size <= 4, GL_INVALID_VALUE);
  require(is_integer_type(type), GL_INVALID_ENUM);
  point_array(c, array, {size, type, Reading::integer}, stride, pointer);
}

Values array_parameter(const VertexArray& array, GLenum name) {
  switch (name) {
    case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return array.enabled;
    case GL_VERTEX_ATTRIB_ARRAY_SIZE: return array.size();
    case GL_VERTEX_ATTRIB_ARRAY_TYPE: return array.format.type;
    case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return array.stride;
    case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED: return array.format.normalizes();
    case GL_VERTEX_ATTRIB_ARRAY_INTEGER: return array.format.reading == Reading::integer;
    case GL_VERTEX_ATTRIB_ARRAY_DIVISOR: return array.divisor;
    case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return name_of(array.buffer);
    default: fail(GL_INVALID_ENUM);
  }
}

// `Stored` is what the current value's bits are taken for.
template <class Number, class Stored = GLfloat>
void get_attribute(Context& c, GLuint index, GLenum name, Number* out) {
  const int which = generic_attribute(index);
  if (name != GL_CURRENT_VERTEX_ATTRIB) {
    return array_parameter(generic_array(c, index), existing(c.api, name)).store(out);
  }
  require(index != 0 || !c.api.is_compatibility(), GL_INVALID_OPERATION,
          "attribute 0 has no current value");
  Values(std::bit_cast<std::array<Stored, 4>>(c.current[unaliased(which)])).store(out);
}

// If the object has been deleted meanwhile, all stays as it is.
AttributeGroup::Restore save_arrays(Context& c) {
  return [state = c.arrays, contents = *c.arrays.object](Context& later) {
    if (contents.name != 0 && later.array_objects.find(contents.name) != state.object) return;
    later.arrays = state;
    *state.object = contents;
  };
}

void set_restart_index(Context& c, GLuint index) { c.arrays.restart_index = index; }

}  // namespace

void require_array_object(const Context& c) {
  require(!c.api.is_core() || c.arrays.object->name != 0, GL_INVALID_OPERATION,
          "a core context needs a vertex array object to be bound");
}

void point_array(Context& c, VertexArray& array, ArrayFormat format, GLsizei stride,
                 const void* pointer) {
  require(stride >= 0, GL_INVALID_VALUE, "the stride is negative");
  require_array_object(c);
  require(c.arrays.object->name == 0 || c.arrays.array_buffer || pointer == nullptr,
          GL_INVALID_OPERATION, "the arrays of a vertex array object must be in buffers");
  if (format.size == GL_BGRA) {
    require(format.normalizes() && (format.type == GL_UNSIGNED_BYTE || is_packed_type(format.type)),
            GL_INVALID_OPERATION, "GL_BGRA needs normalized unsigned bytes or a packed type");
    format.size = 4;
    format.is_bgra = true;
  }
  array.format = format;
  array.stride = stride;
  array.address = reinterpret_cast<std::uintptr_t>(pointer);
  array.buffer = c.arrays.array_buffer;
  array.has_lost_buffer = false;
}

StateTables array_object_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_VERTEX_ARRAY_BINDING, c.arrays.object->name),
      GL_VARIABLE(GL_PRIMITIVE_RESTART_INDEX, static_cast<GLint>(c.arrays.restart_index)),
      GL_VARIABLE(GL_PRIMITIVE_RESTART_INDEX_NV, static_cast<GLint>(c.arrays.restart_index)),
      GL_VARIABLE(GL_MAX_ELEMENT_INDEX, ~GLuint{0}),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_PRIMITIVE_RESTART, c.arrays.restarts),
      GL_CAPABILITY(GL_PRIMITIVE_RESTART_FIXED_INDEX, c.arrays.restarts_at_largest),
  };
  static constexpr std::array groups{AttributeGroup{GL_CLIENT_VERTEX_ARRAY_BIT, save_arrays}};
  static constexpr std::array extensions{
      Extensions{apis::compatibility,
                 "GL_EXT_compiled_vertex_array GL_EXT_draw_range_elements GL_EXT_multi_draw_arrays "
                 "GL_EXT_vertex_array GL_NV_primitive_restart"},
      Extensions{
          apis::desktop,
          "GL_ARB_draw_elements_base_vertex GL_ARB_draw_instanced GL_ARB_half_float_vertex "
          "GL_ARB_instanced_arrays GL_ARB_vertex_array_bgra GL_ARB_vertex_array_object "
          "GL_ARB_vertex_type_2_10_10_10_rev GL_EXT_draw_instanced GL_EXT_vertex_array_bgra"},
      Extensions{apis::es, "GL_OES_element_index_uint GL_OES_vertex_array_object"},
  };
  return {.variables = variables,
          .capabilities = capabilities,
          .client_groups = groups,
          .extensions = extensions};
}

GL_UNLISTED(glGenVertexArrays, [](Context& c, GLsizei count, GLuint* names) {
  c.array_objects.generate(count, names);
})
GL_UNLISTED(glIsVertexArray,
            [](Context& c, GLuint name) { return c.array_objects.find(name) != nullptr; })
GL_UNLISTED(glBindVertexArray, bind_array_object)
GL_UNLISTED(glDeleteVertexArrays, delete_array_objects)
GL_UNLISTED(glVertexAttribPointer, set_generic_array)
GL_UNLISTED(glVertexAttribIPointer, set_integer_array)
GL_UNLISTED(glEnableVertexAttribArray,
            [](Context& c, GLuint index) { generic_array(c, index).enabled = true; })
GL_UNLISTED(glDisableVertexAttribArray,
            [](Context& c, GLuint index) { generic_array(c, index).enabled = false; })
GL_UNLISTED(glVertexAttribDivisor, [](Context& c, GLuint index, GLuint divisor) {
  generic_array(c, index).divisor = divisor;
})
GL_UNLISTED(glPrimitiveRestartIndex, set_restart_index)
GL_UNLISTED(glPrimitiveRestartIndexNV, set_restart_index)
GL_UNLISTED(glGetVertexAttribdv, get_attribute<GLdouble>)
GL_UNLISTED(glGetVertexAttribfv, get_attribute<GLfloat>)
GL_UNLISTED(glGetVertexAttribiv, get_attribute<GLint>)
GL_UNLISTED(glGetVertexAttribIiv, get_attribute<GLint, GLint>)
GL_UNLISTED(glGetVertexAttribIuiv, get_attribute<GLuint, GLuint>)
GL_UNLISTED(glGetVertexAttribPointerv, [](Context& c, GLuint index, GLenum name, void** out) {
  const VertexArray& array = generic_array(c, index);
  one_of(name, {GL_VERTEX_ATTRIB_ARRAY_POINTER});
  *out = reinterpret_cast<void*>(array.address);
})

}  // namespace rc::gl
