// Framebuffer objects: their names, bindings and completeness.
#include "gl_driver/framebuffers/framebuffer_object.h"

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"

namespace rc::gl {

std::shared_ptr<ImageStore> AttachmentPoint::store() const {
  if (renderbuffer) return renderbuffer->store->area().empty() ? nullptr : renderbuffer->store;
  if (!texture) return nullptr;
  const auto& slices = texture->image(face, level).slices;
  return layer < std::ssize(slices) ? slices[layer] : nullptr;
}

std::span<AttachmentPoint> FramebufferObject::points_named(GLenum attachment) {
  switch (attachment) {
    case GL_DEPTH_ATTACHMENT: return {&points[depth], 1};
    case GL_STENCIL_ATTACHMENT: return {&points[stencil], 1};
    case GL_DEPTH_STENCIL_ATTACHMENT: return {&points[depth], 2};
    default: break;
  }
  const int index = index_from(attachment, GL_COLOR_ATTACHMENT0, 32);
  require(index < max_color_attachments, GL_INVALID_OPERATION);
  return {&points[index], 1};
}

GLenum FramebufferObject::status() const {
  int samples = 0;
  bool are_samples_mixed = false;
  bool is_supported = true;
  for (int i = 0; i < std::ssize(points); ++i) {
    if (!points[i].is_used()) continue;
    const auto store = points[i].store();
    if (!store) return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
    const InternalFormat& format = store->format;
    if (!(i == depth     ? format.has_depth()
          : i == stencil ? format.has_stencil()
                         : format.has_color())) {
      return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
    }
    if (samples != 0 && samples != store->samples) are_samples_mixed = true;
    samples = store->samples;
    // Blending would have to take the destination's red for its alpha.
    if (format.base == GL_INTENSITY) is_supported = false;
  }

  if (samples == 0) return GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
  if (are_samples_mixed) return GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE;
  return is_supported ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNSUPPORTED;
}

FramebufferBinding& binding_named(Context& c, GLenum target) {
  one_of(target, {GL_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER});
  return target == GL_READ_FRAMEBUFFER ? c.framebuffers.read : c.framebuffers.draw;
}

void detach_from_bound_framebuffers(Context& c, const void* object) {
  for (const FramebufferBinding* binding : {&c.framebuffers.draw, &c.framebuffers.read}) {
    if (!binding->object) continue;
    for (AttachmentPoint& point : binding->object->points) {
      if (point.renderbuffer.get() == object || point.texture.get() == object) point = {};
    }
  }
  c.changed(stale::target | stale::textures);
}

namespace {

// As in EXT_framebuffer_object, the name need not have been generated.
void bind_framebuffer(Context& c, GLenum target, GLuint name) {
  FramebufferBinding& binding = binding_named(c, target);
  const auto make = [&] { return std::make_shared<FramebufferObject>(FramebufferObject{name}); };
  binding.object =
      name == 0 ? nullptr : c.shared->framebuffers.framebuffers.find_or_make(name, make);
  if (target == GL_FRAMEBUFFER) c.framebuffers.read.object = binding.object;
  c.changed(stale::target | stale::textures);
}

void delete_framebuffers(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const auto object = c.shared->framebuffers.framebuffers.erase(name);
    for (const GLenum target : {GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER}) {
      if (object && binding_named(c, target).object == object) bind_framebuffer(c, target, 0);
    }
  }
}

GLenum check_framebuffer_status(Context& c, GLenum target) {
  const FramebufferBinding& binding = binding_named(c, target);
  if (binding.object) return binding.object->status();
  return binding.surface ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNDEFINED;
}

}  // namespace

GL_UNLISTED(glGenFramebuffers, [](Context& c, GLsizei count, GLuint* names) {
  c.shared->framebuffers.framebuffers.generate(count, names);
})
GL_UNLISTED(glIsFramebuffer, [](Context& c, GLuint name) {
  return c.shared->framebuffers.framebuffers.find(name) != nullptr;
})
GL_UNLISTED(glBindFramebuffer, bind_framebuffer)
GL_UNLISTED(glBindFramebufferEXT, bind_framebuffer)
GL_UNLISTED(glDeleteFramebuffers, delete_framebuffers)
GL_UNLISTED(glCheckFramebufferStatus, check_framebuffer_status)

}  // namespace rc::gl
