// Vertex arrays (section 2.8).
#pragma once

#include <array>
#include <cstdint>

#include "gl_driver/vertices/attributes.h"
#include "gl_driver/vertices/buffer_objects.h"
#include "gl_driver/vertices/number_types.h"

namespace rc::gl {

struct VertexArray {
  bool enabled = false;
  GLint size = 4;
  GLenum type = GL_FLOAT;
  GLsizei stride = 0;
  std::uintptr_t address = 0;  // an offset, if there is a buffer
  BufferHandle buffer;
  bool has_lost_buffer = false;  // it was deleted, and the offset is no address

  std::size_t element_bytes() const { return size * size_of_number(type); }
  std::size_t step() const { return stride != 0 ? stride : element_bytes(); }
};

struct ArrayState {
  ArrayState();

  std::array<VertexArray, attribute::count> arrays;
  BufferHandle array_buffer;
  BufferHandle element_buffer;
  int active_unit = 0;
  ivec2 locked{0};  // EXT_compiled_vertex_array's first and count, which are only a hint
};

// Such as GL_COLOR_ARRAY, or GL_INVALID_ENUM.
VertexArray& array_named(Context& c, GLenum name);

}  // namespace rc::gl
