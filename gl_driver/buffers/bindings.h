// The targets that buffer objects are bound to.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "gl_driver/buffers/buffer_objects.h"
#include "glsl/limits.h"

namespace rc::gl {

// What an indexed target has.
struct BufferRange {
  BufferHandle buffer;
  std::size_t offset = 0;
  std::size_t size = 0;  // 0 for the whole buffer

  // The buffer may be smaller than it was when it was bound.
  std::size_t usable_size() const {
    if (!buffer || offset >= buffer->bytes->size()) return 0;
    const std::size_t rest = buffer->bytes->size() - offset;
    return size == 0 ? rest : std::min(size, rest);
  }
};

// The targets that are neither the arrays' nor the pixels'.
struct BufferBindings {
  BufferHandle copy_read;
  BufferHandle copy_write;
  BufferHandle texture;
  BufferHandle uniform;
  BufferHandle transform_feedback;
  std::array<BufferRange, limits::combined_uniform_blocks> uniform_ranges;
};

// GL_INVALID_OPERATION if the target has none.
BufferObject& bound_buffer(Context& c, GLenum target);

}  // namespace rc::gl
