#include "gl_backend/objects/vertex_buffers.h"

namespace rc::gl {

void VertexBuffers::drop_dead() {
  cache_.drop_dead([&](const Buffers& buffers) {
    for (const auto& [array, name] : buffers) gl.DeleteBuffers(1, &name);
  });
}

const void* VertexBuffers::bind(GLenum target, const PrimitivesHandle& primitives,
                                std::span<const std::byte> array) {
  // A mesh's own primitives have no other owners. The rest are mostly made anew for each frame, so
  // GL reads them where they are.
  if (!primitives->owners.empty()) {
    gl.BindBuffer(target, 0);
    return array.data();
  }
  Buffers& buffers = cache_[primitives];
  const Buffers::key_type key(array.data(), array.size());
  if (const auto found = buffers.find(key); found != buffers.end()) {
    gl.BindBuffer(target, found->second);
    return nullptr;
  }
  GLuint name = 0;
  gl.GenBuffers(1, &name);
  gl.BindBuffer(target, name);
  gl.BufferData(target, static_cast<GLsizeiptr>(array.size()), array.data(), GL_STATIC_DRAW);
  gl.check("loading a mesh");
  buffers[key] = name;
  return nullptr;
}

}  // namespace rc::gl
