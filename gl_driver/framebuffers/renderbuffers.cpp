// Renderbuffer objects.
#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"
#include "gl_driver/framebuffers/framebuffer_object.h"

namespace rc::gl {
namespace {

RenderbufferObject& bound_renderbuffer(Context& c, GLenum target) {
  require(target == GL_RENDERBUFFER, GL_INVALID_ENUM);
  require(c.framebuffers.renderbuffer != nullptr, GL_INVALID_OPERATION, "no renderbuffer is bound");
  return *c.framebuffers.renderbuffer;
}

void bind_renderbuffer(Context& c, GLenum target, GLuint name) {
  require(target == GL_RENDERBUFFER, GL_INVALID_ENUM);
  require(name == 0 || !c.api.is_core() || c.shared->framebuffers.renderbuffers.is_used(name),
          GL_INVALID_OPERATION, "the name did not come from glGenRenderbuffers");
  const auto make = [&] {
    return std::make_shared<RenderbufferObject>(
        RenderbufferObject{name, GLenum(c.api.is_es() ? GL_RGBA4 : GL_RGBA)});
  };
  c.framebuffers.renderbuffer =
      name == 0 ? nullptr : c.shared->framebuffers.renderbuffers.find_or_make(name, make);
}

void delete_renderbuffers(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const auto object = c.shared->framebuffers.renderbuffers.erase(name);
    if (!object) continue;
    if (c.framebuffers.renderbuffer == object) c.framebuffers.renderbuffer.reset();
    detach_from_bound_framebuffers(c, object.get());
  }
}

void renderbuffer_storage(Context& c, GLenum target, GLsizei samples, GLenum format_name,
                          GLsizei width, GLsizei height) {
  RenderbufferObject& renderbuffer = bound_renderbuffer(c, target);
  const InternalFormat format = internal_format_named(c, format_name);
  require(is_renderable(c, format_name) && (is_sized(format_name) || !c.api.is_es()),
          GL_INVALID_ENUM, "a renderbuffer cannot have that format");
  require(std::min(width, height) >= 0 && std::max(width, height) <= limits::image_side,
          GL_INVALID_VALUE, "the size is negative, or too large");
  require(samples >= 0, GL_INVALID_VALUE, "the number of samples is negative");
  require(samples <= max_samples, GL_INVALID_OPERATION, "there are at most 4 samples");
  require(samples == 0 || !c.api.is_es() || !format.is_integer(), GL_INVALID_OPERATION,
          "in ES, integers have one sample");
  auto store =
      std::make_shared<ImageStore>(format, ivec2(width, height), samples > 0 ? max_samples : 1);
  if (!store->area().empty()) store->buffers_to_read();  // now is when memory may run out
  renderbuffer.store = std::move(store);
  renderbuffer.format_name = format_name;
  c.changed(stale::target);
}

Values get_renderbuffer_parameter(const RenderbufferObject& renderbuffer, GLenum name) {
  const ImageStore& store = *renderbuffer.store;
  switch (name) {
    case GL_RENDERBUFFER_WIDTH: return store.size.x;
    case GL_RENDERBUFFER_HEIGHT: return store.size.y;
    case GL_RENDERBUFFER_INTERNAL_FORMAT: return renderbuffer.format_name;
    case GL_RENDERBUFFER_SAMPLES: return store.samples > 1 ? store.samples : 0;
    case GL_RENDERBUFFER_RED_SIZE: return store.format.bits(Channel::red);
    case GL_RENDERBUFFER_GREEN_SIZE: return store.format.bits(Channel::green);
    case GL_RENDERBUFFER_BLUE_SIZE: return store.format.bits(Channel::blue);
    case GL_RENDERBUFFER_ALPHA_SIZE: return store.format.bits(Channel::alpha);
    case GL_RENDERBUFFER_DEPTH_SIZE: return store.format.bits(Channel::depth);
    case GL_RENDERBUFFER_STENCIL_SIZE: return store.format.bits(Channel::stencil);
    default: fail(GL_INVALID_ENUM);
  }
}

}  // namespace

GL_UNLISTED(glGenRenderbuffers, [](Context& c, GLsizei count, GLuint* names) {
  c.shared->framebuffers.renderbuffers.generate(count, names);
})
GL_UNLISTED(glIsRenderbuffer, [](Context& c, GLuint name) {
  return c.shared->framebuffers.renderbuffers.find(name) != nullptr;
})
GL_UNLISTED(glBindRenderbuffer, bind_renderbuffer)
GL_UNLISTED(glBindRenderbufferEXT, bind_renderbuffer)
GL_UNLISTED(glDeleteRenderbuffers, delete_renderbuffers)
GL_UNLISTED(glRenderbufferStorageMultisample, renderbuffer_storage)
GL_UNLISTED(glRenderbufferStorage,
            [](Context& c, GLenum target, GLenum format, GLsizei width, GLsizei height) {
              renderbuffer_storage(c, target, 0, format, width, height);
            })
GL_UNLISTED(glGetRenderbufferParameteriv, [](Context& c, GLenum target, GLenum name, GLint* out) {
  get_renderbuffer_parameter(bound_renderbuffer(c, target), existing(c.api, name)).store(out);
})

}  // namespace rc::gl
