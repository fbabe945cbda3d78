#include "gl_driver/buffers/buffer_objects.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"

namespace rc::gl {
namespace {

constexpr GLsizeiptr most_buffer_bytes = 0x7FFF'FFFF;

void require_within(std::size_t whole, GLintptr offset, GLsizeiptr size) {
  require(offset >= 0 && size >= 0 && size <= static_cast<GLsizeiptr>(whole) - offset,
          GL_INVALID_VALUE, "the range is negative, or goes past the end");
}

BufferObject& buffer_with_range(Context& c, GLenum target, GLintptr offset, GLsizeiptr size) {
  BufferObject& buffer = bound_buffer(c, target);
  require_within(buffer.bytes->size(), offset, size);
  return buffer;
}

void buffer_data(Context& c, GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
  BufferObject& buffer = bound_buffer(c, target);
  require(size >= 0, GL_INVALID_VALUE);
  one_of(existing(c.api, usage),
         {GL_STREAM_DRAW, GL_STREAM_READ, GL_STREAM_COPY, GL_STATIC_DRAW, GL_STATIC_READ,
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
  buffer.mapping = {};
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

void copy_buffer(Context& c, GLenum from, GLenum to, GLintptr from_offset, GLintptr to_offset,
                 GLsizeiptr size) {
  bound_buffer(c, from).require_unmapped();
  bound_buffer(c, to).require_unmapped();
  const BufferObject& source = buffer_with_range(c, from, from_offset, size);
  BufferObject& destination = buffer_with_range(c, to, to_offset, size);
  require(&source != &destination || std::abs(from_offset - to_offset) >= size, GL_INVALID_VALUE,
          "the ranges overlap");
  std::byte* out = destination.write(to_offset, size);
  std::copy_n(source.read(from_offset, size), size, out);
}

// Null means failure, so an empty buffer needs some other address.
void* mapped_address(BufferObject& buffer) {
  if (!buffer.is_mapped()) return nullptr;
  if (buffer.bytes->empty()) return buffer.bytes.get();
  return buffer.bytes->data() + buffer.mapping.offset;
}

void* map(BufferObject& buffer, const Mapping& mapping) {
  const bool writes = (mapping.access & GL_MAP_WRITE_BIT) != 0;
  buffer.require_unmapped();
  if (writes) buffer.write(0, 0);
  buffer.access = !writes                                   ? GL_READ_ONLY
                  : (mapping.access & GL_MAP_READ_BIT) != 0 ? GL_READ_WRITE
                                                            : GL_WRITE_ONLY;
  buffer.mapping = mapping;
  return mapped_address(buffer);
}

void* map_buffer(Context& c, GLenum target, GLenum access) {
  one_of(access, {GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE});
  BufferObject& buffer = bound_buffer(c, target);
  const GLbitfield bits = (access != GL_WRITE_ONLY ? GL_MAP_READ_BIT : 0) |
                          (access != GL_READ_ONLY ? GL_MAP_WRITE_BIT : 0);
  return map(buffer, {bits, 0, buffer.bytes->size()});
}

void* map_range(Context& c, GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
  constexpr GLbitfield careless =
      GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
  const auto has = [&](GLbitfield bits) { return (access & bits) != 0; };
  BufferObject& buffer = buffer_with_range(c, target, offset, length);
  require(access < 2 * GL_MAP_UNSYNCHRONIZED_BIT, GL_INVALID_VALUE, "the access has unknown bits");
  require(length > 0, GL_INVALID_OPERATION, "the range is empty");
  require(has(GL_MAP_READ_BIT | GL_MAP_WRITE_BIT) && !(has(GL_MAP_READ_BIT) && has(careless)) &&
              (has(GL_MAP_WRITE_BIT) || !has(GL_MAP_FLUSH_EXPLICIT_BIT)),
          GL_INVALID_OPERATION, "the bits of the access contradict each other");
  return map(buffer, {access, static_cast<std::size_t>(offset), static_cast<std::size_t>(length)});
}

void flush_range(Context& c, GLenum target, GLintptr offset, GLsizeiptr length) {
  const Mapping& mapping = bound_buffer(c, target).mapping;
  require(offset >= 0 && length >= 0, GL_INVALID_VALUE);
  require((mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT) != 0, GL_INVALID_OPERATION,
          "the buffer is not mapped for explicit flushes");
  require_within(mapping.length, offset, length);
}

bool unmap_buffer(Context& c, GLenum target) {
  BufferObject& buffer = bound_buffer(c, target);
  require(buffer.is_mapped(), GL_INVALID_OPERATION, "the buffer is not mapped");
  buffer.mapping = {};
  return true;
}

// The bytes stay as they are, so there are only the errors. Without a length, it is of all.
void invalidate_buffer(Context& c, GLuint name, GLintptr offset, std::optional<GLsizeiptr> length) {
  const BufferHandle buffer = c.shared->buffers.find(name);
  require(buffer != nullptr, GL_INVALID_VALUE, "no buffer has that name");
  const GLsizeiptr size = length.value_or(buffer->bytes->size());
  require_within(buffer->bytes->size(), offset, size);
  const Mapping& mapping = buffer->mapping;
  if (std::cmp_less(offset, mapping.offset + mapping.length) &&
      std::cmp_less(mapping.offset, offset + size))
    buffer->require_unmapped();
}

Values buffer_parameter(const BufferObject& buffer, GLenum name) {
  switch (name) {
    case GL_BUFFER_SIZE: return buffer.bytes->size();
    case GL_BUFFER_USAGE: return buffer.usage;
    case GL_BUFFER_ACCESS: return buffer.access;
    case GL_BUFFER_MAPPED: return buffer.is_mapped();
    case GL_BUFFER_ACCESS_FLAGS: return buffer.mapping.access;
    case GL_BUFFER_MAP_OFFSET: return buffer.mapping.offset;
    case GL_BUFFER_MAP_LENGTH: return buffer.mapping.length;
    default: fail(GL_INVALID_ENUM);
  }
}

template <class Integer>
void get_buffer_parameter(Context& c, GLenum target, GLenum name, Integer* out) {
  buffer_parameter(bound_buffer(c, target), existing(c.api, name)).store(out);
}

}  // namespace

const std::byte* BufferObject::read(std::size_t offset, std::size_t size) const {
  require_unmapped();
  require(offset <= bytes->size() && size <= bytes->size() - offset, GL_INVALID_OPERATION,
          "the command would go past the end of a buffer");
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

GL_UNLISTED(glBufferData, buffer_data)
GL_UNLISTED(glBufferSubData, buffer_sub_data)
GL_UNLISTED(glGetBufferSubData, get_buffer_sub_data)
GL_UNLISTED(glMapBuffer, map_buffer)
GL_UNLISTED(glMapBufferRange, map_range)
GL_UNLISTED(glFlushMappedBufferRange, flush_range)
GL_UNLISTED(glCopyBufferSubData, copy_buffer)
GL_UNLISTED(glInvalidateBufferSubData, invalidate_buffer)
GL_UNLISTED(glInvalidateBufferData,
            [](Context& c, GLuint name) { invalidate_buffer(c, name, 0, std::nullopt); })
GL_UNLISTED(glUnmapBuffer, unmap_buffer)
GL_UNLISTED(glGetBufferParameteriv, get_buffer_parameter<GLint>)
GL_UNLISTED(glGetBufferParameteri64v, get_buffer_parameter<GLint64>)
GL_UNLISTED(glGetBufferPointerv, [](Context& c, GLenum target, GLenum name, void** out) {
  one_of(name, {GL_BUFFER_MAP_POINTER});
  *out = mapped_address(bound_buffer(c, target));
})

}  // namespace rc::gl
