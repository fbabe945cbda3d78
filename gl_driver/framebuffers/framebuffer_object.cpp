// Framebuffer objects: their names and bindings.
#include "gl_driver/framebuffers/framebuffer_object.h"

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"

namespace rc::gl {

int AttachmentPoint::layer_count() const {
  return texture->face_count() * static_cast<int>(texture->image(0, level).slices.size());
}

std::shared_ptr<ImageStore> AttachmentPoint::store(int gl_layer) const {
  if (renderbuffer) return renderbuffer->store->area().empty() ? nullptr : renderbuffer->store;
  if (!texture || (is_layered && gl_layer >= layer_count())) return nullptr;
  const bool is_cube_map = texture->target == TextureTarget::cube_map;
  const auto& slices = texture->image(is_layered && is_cube_map ? gl_layer : face, level).slices;
  const int slice = is_layered && !is_cube_map ? gl_layer : layer;
  return slice < std::ssize(slices) ? slices[slice] : nullptr;
}

std::span<AttachmentPoint> FramebufferObject::points_named(const Api& api, GLenum attachment) {
  if (api.is_in(apis::es2)) existing(api, attachment);
  switch (attachment) {
    case GL_DEPTH_ATTACHMENT: return {&points[depth], 1};
    case GL_STENCIL_ATTACHMENT: return {&points[stencil], 1};
    case GL_DEPTH_STENCIL_ATTACHMENT: return {&points[depth], 2};
    default: break;
  }
  const int index = index_from(attachment, GL_COLOR_ATTACHMENT0, 32);
  require(index < max_color_attachments, GL_INVALID_OPERATION, "there are 8 colour attachments");
  return {&points[index], 1};
}

FramebufferBinding& binding_named(Context& c, GLenum target) {
  one_of(existing(c.api, target), {GL_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER});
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

// As in EXT_framebuffer_object and ES, the name need not have been generated, but in core.
void bind_framebuffer(Context& c, GLenum target, GLuint name) {
  FramebufferBinding& binding = binding_named(c, target);
  require(name == 0 || !c.api.is_core() || c.shared->framebuffers.framebuffers.is_used(name),
          GL_INVALID_OPERATION, "the name did not come from glGenFramebuffers");
  const auto make = [&] { return std::make_shared<FramebufferObject>(FramebufferObject{name}); };
  binding.object =
      name == 0 ? nullptr : c.shared->framebuffers.framebuffers.find_or_make(name, make);
  if (target == GL_FRAMEBUFFER) c.framebuffers.read.object = binding.object;
  if (target != GL_READ_FRAMEBUFFER) c.changed(stale::target | stale::textures);
}

void delete_framebuffers(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const auto object = c.shared->framebuffers.framebuffers.erase(name);
    for (FramebufferBinding* binding : {&c.framebuffers.draw, &c.framebuffers.read}) {
      if (binding->object == object)
        c.set(binding->object, nullptr, stale::target | stale::textures);
    }
  }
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
GL_UNLISTED(glCheckFramebufferStatus,
            [](Context& c, GLenum target) { return status_of(c, binding_named(c, target)); })

}  // namespace rc::gl
