// Clearing (section 4.2.3), and saying that contents are no longer needed.
#include <optional>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"
#include "gl_driver/framebuffers/accumulation.h"
#include "gl_driver/framebuffers/framebuffer_object.h"

namespace rc::gl {
namespace {

struct ClearValues {
  std::optional<dvec4> color;
  std::optional<int> draw_buffer;  // without one, all get the colour
  std::optional<double> depth;
  std::optional<GLint> stencil;
};

void clear_to(Context& c, const ClearValues& values) {
  const Target target = current_target(c);
  Clear command{.stencil_mask = static_cast<std::uint8_t>(c.stencil.faces[0].write_mask)};
  if (target.depth && c.depth.test.write) command.depth = values.depth;
  if (target.stencil && values.stencil)
    command.stencil = static_cast<std::uint8_t>(*values.stencil);

  // The first colour takes depth and stencil along, and each further one is a clear of its own.
  unsigned done = 0;
  for (const ColorTarget& color : target.colors) {
    const int number = color.draw_buffer;
    if (!values.color || values.draw_buffer.value_or(number) != number || (done >> number & 1) != 0)
      continue;
    done |= 1U << number;
    command.draw_buffers = 1 << number;
    command.color = color.format == BufferFormat::rgba8
                        ? ClearColor(to_rgba8(saturate(vec4(*values.color))))
                        : ClearColor(*values.color);
    command.color_mask = c.color.masks[number];
    if (!color.has_alpha) command.color_mask[3] = true;  // a whole clear is the cheapest
    submit(c, std::exchange(command, {}));
  }
  if (command.depth || command.stencil) submit(c, command);
}

void clear(Context& c, GLbitfield mask) {
  const GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
                         (c.api.is_compatibility() ? GL_ACCUM_BUFFER_BIT : 0);
  require((mask & ~all) == 0, GL_INVALID_VALUE, "the mask has a bit that is no buffer's");
  const FramebufferState& state = c.framebuffers;
  ClearValues values;
  if ((mask & GL_COLOR_BUFFER_BIT) != 0) values.color = state.clear_color;
  if ((mask & GL_DEPTH_BUFFER_BIT) != 0) values.depth = state.clear_depth;
  if ((mask & GL_STENCIL_BUFFER_BIT) != 0) values.stencil = state.clear_stencil;
  clear_to(c, values);
  if ((mask & GL_ACCUM_BUFFER_BIT) != 0) clear_accum_buffer(c);
}

// `other` is the buffer that the command takes besides GL_COLOR. Depth comes before stencil.
void clear_buffer(Context& c, GLenum other, GLenum buffer, GLint draw_buffer, const dvec4& value) {
  require(buffer == other || (buffer == GL_COLOR && other != GL_DEPTH_STENCIL), GL_INVALID_ENUM,
          "that buffer does not take this type of value");
  require(draw_buffer >= 0 && draw_buffer < (buffer == GL_COLOR ? limits::draw_buffers : 1),
          GL_INVALID_VALUE, "there is no such draw buffer");
  ClearValues values{.draw_buffer = draw_buffer};
  if (buffer == GL_COLOR) values.color = value;
  if (buffer == GL_DEPTH || buffer == GL_DEPTH_STENCIL) values.depth = saturate(value[0]);
  if (buffer == GL_STENCIL || buffer == GL_DEPTH_STENCIL)
    values.stencil = nearest_int(value[buffer == GL_STENCIL ? 0 : 1]);
  clear_to(c, values);
}

template <GLenum other, class Number>
void clear_buffer_to(Context& c, GLenum buffer, GLint draw_buffer, const Number* numbers) {
  const int count = numbers == nullptr ? 0 : buffer == GL_COLOR ? 4 : buffer == other ? 1 : 0;
  listed<clear_buffer>(c, other, buffer, draw_buffer, Parameter(numbers, count).numbers);
}

template <class Number>
void clear_color(Context& c, Number r, Number g, Number b, Number a) {
  const dvec4 color(r, g, b, a);
  c.framebuffers.clear_color = c.api.is_in(apis::es2) ? dvec4(saturate(vec4(color))) : color;
}

void clear_accum(Context& c, GLfloat r, GLfloat g, GLfloat b, GLfloat a) {
  c.framebuffers.clear_accum = glm::clamp(vec4(r, g, b, a), -1.0F, 1.0F);
}

void clear_depth(Context& c, GLdouble depth) { c.framebuffers.clear_depth = saturate(depth); }
void clear_stencil(Context& c, GLint stencil) { c.framebuffers.clear_stencil = stencil; }
void clear_index(Context& c, GLfloat index) { c.framebuffers.clear_index = index; }

// The contents stay, so that a program that reads them anyway gets the same pixels everywhere.
void invalidate_area(Context& c, GLenum target, GLsizei count, const GLenum* attachments,
                     GLint /*x*/, GLint /*y*/, GLsizei width, GLsizei height) {
  const FramebufferBinding& binding = binding_named(c, target);
  require(width >= 0 && height >= 0, GL_INVALID_VALUE, "the size is negative");
  for (const GLenum name : names_in(count, attachments)) {
    if (binding.object) {
      binding.object->points_named(c.api, name);
    } else if (!is_one_of(name, {GL_COLOR, GL_DEPTH, GL_STENCIL})) {
      const bool is_old = name == GL_ACCUM || name - GL_AUX0 < 4;
      require(is_old ? c.api.is_compatibility() : name - GL_FRONT_LEFT < 4 && !c.api.is_es(),
              GL_INVALID_ENUM, "a surface has no such buffer");
    }
  }
}

void invalidate(Context& c, GLenum target, GLsizei count, const GLenum* attachments) {
  invalidate_area(c, target, count, attachments, 0, 0, 0, 0);
}

}  // namespace

GL_LISTED(glClear, clear)
GL_ENTRY(glClearBufferfv, clear_buffer_to<GL_DEPTH, GLfloat>)
GL_ENTRY(glClearBufferiv, clear_buffer_to<GL_STENCIL, GLint>)
GL_ENTRY(glClearBufferuiv, clear_buffer_to<GL_COLOR, GLuint>)
GL_ENTRY(glClearBufferfi,
         [](Context& c, GLenum buffer, GLint draw_buffer, GLfloat depth, GLint stencil) {
           listed<clear_buffer>(c, GLenum{GL_DEPTH_STENCIL}, buffer, draw_buffer,
                                dvec4(depth, stencil, 0, 0));
         })
GL_LISTED(glClearColor, clear_color<GLfloat>)
GL_LISTED(glClearColorIiEXT, clear_color<GLint>)
GL_LISTED(glClearColorIuiEXT, clear_color<GLuint>)
GL_LISTED(glClearAccum, clear_accum)
GL_LISTED(glClearDepth, clear_depth)
GL_LISTED(glClearDepthf, clear_depth)
GL_LISTED(glClearStencil, clear_stencil)
GL_LISTED(glClearIndex, clear_index)
GL_UNLISTED(glInvalidateSubFramebuffer, invalidate_area)
GL_UNLISTED(glInvalidateFramebuffer, invalidate)
GL_UNLISTED(glDiscardFramebufferEXT, invalidate)

}  // namespace rc::gl
