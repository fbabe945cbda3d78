#include "gl_driver/buffers/bindings.h"

#include <span>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

constexpr int uniform_range_alignment = 16;

constexpr std::array<GLenum, 9> buffer_targets{
    GL_ARRAY_BUFFER,        GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
    GL_PIXEL_UNPACK_BUFFER, GL_COPY_READ_BUFFER,     GL_COPY_WRITE_BUFFER,
    GL_TEXTURE_BUFFER,      GL_UNIFORM_BUFFER,       GL_TRANSFORM_FEEDBACK_BUFFER};

BufferHandle& binding_of(Context& c, GLenum target) {
  switch (target) {
    case GL_ARRAY_BUFFER: return c.arrays.array_buffer;
    case GL_ELEMENT_ARRAY_BUFFER: return c.arrays.object->element_buffer;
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

std::span<BufferRange> ranges_of(Context& c, GLenum target) {
  if (one_of(target, {GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER}) == GL_UNIFORM_BUFFER)
    return c.buffers.uniform_ranges;
  return c.transform_feedback.bound->ranges;
}

BufferHandle buffer_to_bind(Context& c, GLuint name) {
  if (name == 0) return nullptr;
  require(!c.api.is_core() || c.shared->buffers.is_used(name), GL_INVALID_OPERATION,
          "the name is not from glGenBuffers");
  return c.shared->buffers.find_or_make(name, [&] { return std::make_shared<BufferObject>(name); });
}

void bind_buffer(Context& c, GLenum target, GLuint name) {
  BufferHandle& binding = binding_of(c, existing(c.api, target));
  binding = buffer_to_bind(c, name);
}

// A size of 0 takes all from the offset on.
void bind_indexed(Context& c, GLenum target, GLuint index, GLuint name, GLintptr offset,
                  GLsizeiptr size) {
  const std::span<BufferRange> ranges = ranges_of(c, target);
  const bool captures = target == GL_TRANSFORM_FEEDBACK_BUFFER;
  require(!captures || !c.transform_feedback.bound->is_active(), GL_INVALID_OPERATION,
          "transform feedback is active");
  require(index < ranges.size(), GL_INVALID_VALUE, "there is no such binding");
  if (name == 0) offset = size = 0;
  require(offset >= 0 && (captures ? (offset | size) % 4 : offset % uniform_range_alignment) == 0,
          GL_INVALID_VALUE, "the range is negative or not aligned");
  BufferHandle& binding = binding_of(c, target);
  binding = buffer_to_bind(c, name);
  ranges[index] = {binding, static_cast<std::size_t>(offset), static_cast<std::size_t>(size)};
}

void bind_range(Context& c, GLenum target, GLuint index, GLuint name, GLintptr offset,
                GLsizeiptr size) {
  require(size > 0 || name == 0, GL_INVALID_VALUE, "the range is empty");
  bind_indexed(c, target, index, name, offset, size);
}

void unbind_everywhere(Context& c, const BufferHandle& buffer) {
  for (const GLenum target : buffer_targets) {
    if (BufferHandle& binding = binding_of(c, target); binding == buffer) binding.reset();
  }
  for (const GLenum target : {GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER}) {
    for (BufferRange& range : ranges_of(c, target)) {
      if (range.buffer == buffer) range = {};
    }
  }
  for (VertexArray& array : c.arrays.object->arrays) {
    if (array.buffer != buffer) continue;
    array.buffer.reset();
    array.has_lost_buffer = true;
  }
}

void delete_buffers(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const BufferHandle buffer = c.shared->buffers.erase(name);
    if (!buffer) continue;
    buffer->mapping = {};
    unbind_everywhere(c, buffer);
  }
}

}  // namespace

BufferObject& bound_buffer(Context& c, GLenum target) {
  const BufferHandle& buffer = binding_of(c, existing(c.api, target));
  require(buffer != nullptr, GL_INVALID_OPERATION, "no buffer is bound to the target");
  return *buffer;
}

#define GL_BINDING_VARIABLE(TARGET) \
  GL_VARIABLE(GL_##TARGET##_BUFFER_BINDING, name_of(binding_of(c, GL_##TARGET##_BUFFER)))
#define GL_RANGE_VARIABLES(TARGET, count)                                         \
  GL_INDEXED_VARIABLE(GL_##TARGET##_BUFFER_BINDING, count,                        \
                      name_of(ranges_of(c, GL_##TARGET##_BUFFER)[index].buffer)), \
      GL_INDEXED_VARIABLE(GL_##TARGET##_BUFFER_START, count,                      \
                          ranges_of(c, GL_##TARGET##_BUFFER)[index].offset),      \
      GL_INDEXED_VARIABLE(GL_##TARGET##_BUFFER_SIZE, count,                       \
                          ranges_of(c, GL_##TARGET##_BUFFER)[index].size)

StateTables buffer_tables() {
  static constexpr std::array variables{
      GL_BINDING_VARIABLE(ARRAY),
      GL_BINDING_VARIABLE(ELEMENT_ARRAY),
      GL_BINDING_VARIABLE(PIXEL_PACK),
      GL_BINDING_VARIABLE(PIXEL_UNPACK),
      GL_BINDING_VARIABLE(COPY_READ),
      GL_BINDING_VARIABLE(COPY_WRITE),
      GL_BINDING_VARIABLE(TEXTURE),
      GL_BINDING_VARIABLE(UNIFORM),
      GL_BINDING_VARIABLE(TRANSFORM_FEEDBACK),
      GL_VARIABLE(GL_MAX_UNIFORM_BUFFER_BINDINGS, limits::combined_uniform_blocks),
      GL_VARIABLE(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, uniform_range_alignment),
  };
  static constexpr std::array indexed{
      GL_RANGE_VARIABLES(UNIFORM, limits::combined_uniform_blocks),
      GL_RANGE_VARIABLES(TRANSFORM_FEEDBACK, limits::separate_attributes),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_CLIENT_PIXEL_STORE_BIT, save_member<&Context::pixel_buffers>}};
  static constexpr std::array extensions{
      Extensions{apis::compatibility, "GL_ARB_vertex_buffer_object"},
      Extensions{apis::desktop, "GL_ARB_copy_buffer GL_ARB_map_buffer_range"},
      Extensions{apis::es, "GL_EXT_map_buffer_range GL_OES_mapbuffer"},
  };
  return {.variables = variables,
          .client_groups = groups,
          .indexed_variables = indexed,
          .extensions = extensions};
}

GL_UNLISTED(glGenBuffers, [](Context& c, GLsizei count, GLuint* names) {
  c.shared->buffers.generate(count, names);
})
GL_UNLISTED(glIsBuffer,
            [](Context& c, GLuint name) { return c.shared->buffers.find(name) != nullptr; })
GL_UNLISTED(glDeleteBuffers, delete_buffers)
GL_UNLISTED(glBindBuffer, bind_buffer)
GL_UNLISTED(glBindBufferRange, bind_range)
GL_UNLISTED(glBindBufferBase,
            [](Context& c, auto... arguments) { bind_indexed(c, arguments..., 0, 0); })
GL_UNLISTED(glBindBufferOffsetEXT,
            [](Context& c, auto... arguments) { bind_indexed(c, arguments..., 0); })

}  // namespace rc::gl
