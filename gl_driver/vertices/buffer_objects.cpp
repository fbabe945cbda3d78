#include "gl_driver/vertices/buffer_objects.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"

namespace rc::gl {
namespace {

constexpr GLsizeiptr most_buffer_bytes = 0x7FFF'FFFF;

BufferHandle& buffer_binding(Context& c, GLenum target) {
  switch (existing(c.api, target)) {
    case GL_ARRAY_BUFFER: return c.arrays.array_buffer;
    case GL_ELEMENT_ARRAY_BUFFER: return c.arrays.element_buffer;
    case GL_PIXEL_PACK_BUFFER: return c.pixel_buffers.pack;
    case GL_PIXEL_UNPACK_BUFFER: return c.pixel_buffers.unpack;
    case GL_COPY_READ_BUFFER: return c.buffers.copy_read;
    case GL_COPY_WRITE_BUFFER: return c.buffers.copy_write;
    case GL_TEXTURE_BUFFER: return c.buffers.texture;
    case GL_UNIFORM_BUFFER: return c.buffers.uniform;
    case GL_TRANSFORM_FEEDBACK_BUFFER: return c.buffers.transform_feedback;
    default: fail(GL_INVALID_ENUM);
  }
}

BufferObject& bound_buffer(Context& c, GLenum target) {
  const BufferHandle& buffer = buffer_binding(c, target);
  require(buffer != nullptr, GL_INVALID_OPERATION);
  return *buffer;
}

BufferObject& buffer_with_range(Context& c, GLenum target, GLintptr offset, GLsizeiptr size) {
  BufferObject& buffer = bound_buffer(c, target);
  require(offset >= 0 && size >= 0 && size <= std::ssize(*buffer.bytes) - offset, GL_INVALID_VALUE);
  return buffer;
}

void bind_buffer(Context& c, GLenum target, GLuint name) {
  BufferHandle& binding = buffer_binding(c, target);
  const auto make = [&] { return std::make_shared<BufferObject>(name); };
  binding = name == 0 ? nullptr : c.shared->buffers.find_or_make(name, make);
}

void delete_buffers(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const BufferHandle buffer = c.shared->buffers.erase(name);
    if (!buffer) continue;
    buffer->is_mapped = false;
    for (BufferHandle* binding :
         {&c.arrays.array_buffer, &c.arrays.element_buffer, &c.pixel_buffers.pack,
          &c.pixel_buffers.unpack, &c.buffers.copy_read, &c.buffers.copy_write, &c.buffers.texture,
          &c.buffers.uniform, &c.buffers.transform_feedback}) {
      if (*binding == buffer) binding->reset();
    }
    for (VertexArray& array : c.arrays.arrays) {
      if (array.buffer != buffer) continue;
      array.buffer.reset();
      array.has_lost_buffer = true;
    }
  }
}

void buffer_data(Context& c, GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
  BufferObject& buffer = bound_buffer(c, target);
  require(size >= 0, GL_INVALID_VALUE);
  one_of(usage, {GL_STREAM_DRAW, GL_STREAM_READ, GL_STREAM_COPY, GL_STATIC_DRAW, GL_STATIC_READ,
                 GL_STATIC_COPY, GL_DYNAMIC_DRAW, GL_DYNAMIC_READ, GL_DYNAMIC_COPY});
  require(size <= most_buffer_bytes, GL_OUT_OF_MEMORY);
  using Bytes = std::vector<std::byte>;
  const auto* first = static_cast<const std::byte*>(data);
  buffer.conversions.clear();
  ++buffer.revision;
  const auto old =
      std::exchange(buffer.bytes, data != nullptr ? std::make_shared<Bytes>(first, first + size)
                                                  : std::make_shared<Bytes>(size));
  buffer.usage = usage;
  buffer.access = GL_READ_WRITE;
  buffer.is_mapped = false;
  if (old.use_count() > 1) hold_bytes(c, old->size());
}

void buffer_sub_data(Context& c, GLenum target, GLintptr offset, GLsizeiptr size,
                     const void* data) {
  std::byte* destination = buffer_with_range(c, target, offset, size).write(offset, size);
  if (data != nullptr) std::copy_n(static_cast<const std::byte*>(data), size, destination);
}

void get_buffer_sub_data(Context& c, GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
  const std::byte* source = buffer_with_range(c, target, offset, size).read(offset, size);
  if (data != nullptr) std::copy_n(source, size, static_cast<std::byte*>(data));
}

// Null means failure, so an empty buffer needs some other address.
void* mapped_address(BufferObject& buffer) {
  if (!buffer.is_mapped) return nullptr;
  return buffer.bytes->empty() ? static_cast<void*>(buffer.bytes.get()) : buffer.bytes->data();
}

void* map_buffer(Context& c, GLenum target, GLenum access) {
  one_of(access, {GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE});
  BufferObject& buffer = bound_buffer(c, target);
  require(!buffer.is_mapped, GL_INVALID_OPERATION);
  if (access != GL_READ_ONLY) buffer.write(0, 0);
  buffer.access = access;
  buffer.is_mapped = true;
  return mapped_address(buffer);
}

bool unmap_buffer(Context& c, GLenum target) {
  require(std::exchange(bound_buffer(c, target).is_mapped, false), GL_INVALID_OPERATION);
  return true;
}

Values buffer_parameter(const BufferObject& buffer, GLenum name) {
  switch (name) {
    case GL_BUFFER_SIZE: return buffer.bytes->size();
    case GL_BUFFER_USAGE: return buffer.usage;
    case GL_BUFFER_ACCESS: return buffer.access;
    case GL_BUFFER_MAPPED: return buffer.is_mapped;
    default: fail(GL_INVALID_ENUM);
  }
}

}  // namespace

const std::byte* BufferObject::read(std::size_t offset, std::size_t size) const {
  require(!is_mapped && offset <= bytes->size() && size <= bytes->size() - offset,
          GL_INVALID_OPERATION);
  return bytes->data() + offset;
}

std::byte* BufferObject::write(std::size_t offset, std::size_t size) {
  read(offset, size);
  conversions.clear();
  ++revision;
  if (bytes.use_count() > 1) {
    bytes = std::make_shared<std::vector<std::byte>>(*bytes);
    is_streamed = true;
  }
  return bytes->data() + offset;
}

const std::byte* unpack_source(Context& c, const void* pointer, std::size_t size) {
  const BufferHandle& buffer = c.pixel_buffers.unpack;
  if (!buffer) return static_cast<const std::byte*>(pointer);
  return buffer->read(reinterpret_cast<std::uintptr_t>(pointer), size);
}

std::byte* pack_destination(Context& c, void* pointer, std::size_t size) {
  const BufferHandle& buffer = c.pixel_buffers.pack;
  if (!buffer) return static_cast<std::byte*>(pointer);
  return buffer->write(reinterpret_cast<std::uintptr_t>(pointer), size);
}

GL_UNLISTED(glGenBuffers, [](Context& c, GLsizei count, GLuint* names) {
  c.shared->buffers.generate(count, names);
})
GL_UNLISTED(glIsBuffer,
            [](Context& c, GLuint name) { return c.shared->buffers.find(name) != nullptr; })
GL_UNLISTED(glBindBuffer, bind_buffer)
GL_UNLISTED(glDeleteBuffers, delete_buffers)
GL_UNLISTED(glBufferData, buffer_data)
GL_UNLISTED(glBufferSubData, buffer_sub_data)
GL_UNLISTED(glGetBufferSubData, get_buffer_sub_data)
GL_UNLISTED(glMapBuffer, map_buffer)
GL_UNLISTED(glUnmapBuffer, unmap_buffer)
GL_UNLISTED(glGetBufferParameteriv, [](Context& c, GLenum target, GLenum name, GLint* out) {
  buffer_parameter(bound_buffer(c, target), name).store(out);
})
GL_UNLISTED(glGetBufferPointerv, [](Context& c, GLenum target, GLenum name, void** out) {
  one_of(name, {GL_BUFFER_MAP_POINTER});
  *out = mapped_address(bound_buffer(c, target));
})

}  // namespace rc::gl
