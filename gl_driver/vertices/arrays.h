// Vertex arrays, and the objects that hold their state (sections 2.8 and 2.10).
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "gl_driver/api/names.h"
#include "gl_driver/buffers/buffer_objects.h"
#include "gl_driver/vertices/array_format.h"
#include "gl_driver/vertices/attributes.h"
#include "gl_driver/vertices/number_types.h"

namespace rc::gl {

struct VertexArray {
  bool enabled = false;
  ArrayFormat format;
  GLsizei stride = 0;
  std::uintptr_t address = 0;  // an offset, if there is a buffer
  BufferHandle buffer;
  bool has_lost_buffer = false;  // it was deleted, and the offset is no address
  GLuint divisor = 0;

  std::size_t step() const { return stride != 0 ? stride : format.element_bytes(); }

  // As it was given.
  GLint size() const { return format.is_bgra ? GL_BGRA : format.size; }
};

struct VertexArrayObject {
  explicit VertexArrayObject(GLuint object_name = 0);

  // The array that an attribute is read from. The position and its alias have the same.
  const VertexArray& source_of(int which) const {
    if (unaliased(which) != attribute::position) return arrays[which];
    return arrays[arrays[attribute::generic].enabled ? attribute::generic : attribute::position];
  }

  GLuint name;
  std::array<VertexArray, attribute::count> arrays;
  BufferHandle element_buffer;
};

struct ArrayState {
  std::shared_ptr<VertexArrayObject> default_object = std::make_shared<VertexArrayObject>();
  std::shared_ptr<VertexArrayObject> object = default_object;
  BufferHandle array_buffer;
  int active_unit = 0;
  ivec2 locked{0};  // EXT_compiled_vertex_array's first and count, which are only a hint

  bool restarts = false;
  bool restarts_at_largest = false;
  GLuint restart_index = 0;
};

// What glEnableClientState switches by a name such as GL_COLOR_ARRAY, or GL_INVALID_ENUM.
bool& client_flag(Context& c, GLenum name);

// A core context has no default object.
void require_array_object(const Context& c);

// What all the Pointer commands do. A `size` in `format` may be GL_BGRA, and has been checked, as
// its type has.
void point_array(Context& c, VertexArray& array, ArrayFormat format, GLsizei stride,
                 const void* pointer);

}  // namespace rc::gl
