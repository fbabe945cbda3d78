// Choosing the colour buffers to draw into and to read (sections 4.2.1 and 4.3.2).
#include <algorithm>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

bool has_buffer(const Context& c, const FramebufferBinding& binding, GLenum buffer) {
  if (buffer == GL_NONE) return true;
  if (binding.object) return buffer - GL_COLOR_ATTACHMENT0 < max_color_attachments;
  if (c.api.is_es()) return buffer == GL_BACK;
  return names_front(buffer) || (names_back(buffer) && binding.surface && binding.surface->back);
}

GLenum checked_buffer(const Context& c, const FramebufferBinding& binding, GLenum buffer) {
  const GLenum last = c.api.is_compatibility() ? GL_AUX3 : GL_FRONT_AND_BACK;
  const bool is_of_surface =
      c.api.is_es() ? buffer == GL_BACK : buffer >= GL_FRONT_LEFT && buffer <= last;
  require(buffer == GL_NONE || is_of_surface || buffer - GL_COLOR_ATTACHMENT0 < 32, GL_INVALID_ENUM,
          "that is not the name of a colour buffer");
  require(has_buffer(c, binding, buffer), GL_INVALID_OPERATION,
          "the framebuffer has no such colour buffer");
  return buffer;
}

void set_draw_buffers(Context& c, const DrawBuffers& buffers) {
  c.set(draw_buffers_of(c), buffers, stale::target | stale::textures);
}

void draw_buffer(Context& c, GLenum buffer) {
  set_draw_buffers(c, {checked_buffer(c, c.framebuffers.draw, buffer)});
}

// GL_BACK is allowed in ES, and from OpenGL 4 on, if it stands alone.
void draw_buffers(Context& c, GLsizei count, const DrawBuffers& buffers) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  require(count >= 0 && count <= limits::draw_buffers, GL_INVALID_VALUE,
          "there are at most 8 draw buffers");
  for (int i = 0; i < count; ++i) {
    const GLenum buffer = buffers[i];
    const bool allows_back = c.api.is_es() || c.api.version >= 40;
    require(!is_one_of(buffer, {GL_FRONT, GL_LEFT, GL_RIGHT, GL_FRONT_AND_BACK}) &&
                (buffer != GL_BACK || allows_back),
            GL_INVALID_ENUM, "each name must stand for one buffer");
    if (checked_buffer(c, binding, buffer) == GL_NONE) continue;
    require(std::ranges::count(buffers, buffer) == 1 && (buffer != GL_BACK || count == 1),
            GL_INVALID_OPERATION, "a buffer is named twice");
    require(!c.api.is_es() || !binding.object || buffer == GLenum(GL_COLOR_ATTACHMENT0 + i),
            GL_INVALID_OPERATION,
            "in ES, each draw buffer must be the attachment of its own number");
  }
  require(!c.api.is_es() || binding.object || count == 1, GL_INVALID_OPERATION,
          "in ES, a surface has one draw buffer");
  set_draw_buffers(c, buffers);
}

void read_buffer(Context& c, GLenum buffer) {
  read_buffer_of(c) = checked_buffer(c, c.framebuffers.read, buffer);
}

// Another framebuffer may be bound by then, which has no such buffers.
AttributeGroup::Restore save_draw_buffers(Context& c) {
  return [saved = draw_buffers_of(c)](Context& later) {
    const auto is_there = [&](GLenum buffer) {
      return has_buffer(later, later.framebuffers.draw, buffer);
    };
    if (std::ranges::all_of(saved, is_there)) draw_buffers_of(later) = saved;
  };
}

AttributeGroup::Restore save_read_buffer(Context& c) {
  return [saved = read_buffer_of(c)](Context& later) {
    if (has_buffer(later, later.framebuffers.read, saved)) read_buffer_of(later) = saved;
  };
}

template <int number>
Values draw_buffer_numbered(Context& c) {
  return draw_buffers_of(c)[number];
}

template <int... numbers>
constexpr auto draw_buffer_variables(std::integer_sequence<int, numbers...> /*each*/) {
  return std::array{GL_VARIABLE(GL_DRAW_BUFFER, draw_buffers_of(c)[0]),
                    GL_VARIABLE(GL_READ_BUFFER, read_buffer_of(c)),
                    GL_VARIABLE(GL_MAX_DRAW_BUFFERS, limits::draw_buffers),
                    StateVariable{GL_DRAW_BUFFER0 + numbers, draw_buffer_numbered<numbers>}...};
}

}  // namespace

DrawBuffers& draw_buffers_of(Context& c) {
  FramebufferBinding& binding = c.framebuffers.draw;
  return binding.object ? binding.object->draw_buffers : c.framebuffers.surface_draw_buffers;
}

GLenum& read_buffer_of(Context& c) {
  FramebufferBinding& binding = c.framebuffers.read;
  return binding.object ? binding.object->read_buffer : c.framebuffers.surface_read_buffer;
}

StateTables draw_buffer_tables() {
  static constexpr auto variables =
      draw_buffer_variables(std::make_integer_sequence<int, limits::draw_buffers>());
  static constexpr std::array groups{AttributeGroup{GL_COLOR_BUFFER_BIT, save_draw_buffers},
                                     AttributeGroup{GL_PIXEL_MODE_BIT, save_read_buffer}};
  return {.variables = variables, .groups = groups};
}

GL_LISTED(glDrawBuffer, draw_buffer)
GL_LISTED(glReadBuffer, read_buffer)
GL_ENTRY(glDrawBuffers, [](Context& c, GLsizei count, const GLenum* names) {
  DrawBuffers buffers{};
  if (names != nullptr && count <= limits::draw_buffers)
    std::copy_n(names, std::max(count, 0), buffers.begin());
  listed<draw_buffers>(c, count, buffers);
})

}  // namespace rc::gl
