// The buffers that hold meshes from frame to frame.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <utility>

#include "frame/primitives.h"
#include "gl_backend/api.h"
#include "gl_backend/objects/object_cache.h"

namespace rc::gl {

// The context must be current.
class VertexBuffers {
 public:
  explicit VertexBuffers(const Api& api) : gl(api) {}

  void drop_dead();

  // Binds the buffer that holds one of the primitives' arrays, and returns the array's place as
  // gl*Pointer takes it.
  const void* bind(GLenum target, const PrimitivesHandle& primitives,
                   std::span<const std::byte> array);

 private:
  using Buffers = std::map<std::pair<const void*, std::size_t>, GLuint>;

  const Api& gl;
  ObjectCache<Buffers> cache_;
};

}  // namespace rc::gl
