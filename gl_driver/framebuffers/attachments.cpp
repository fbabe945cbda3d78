// Attaching images to a framebuffer object, and asking what is attached.
#include <algorithm>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {
namespace {

// `make` returns the AttachmentPoint, and is called only for a name other than 0.
template <class Make>
void attach(Context& c, GLenum target, GLenum attachment, GLuint name, const Make& make) {
  const auto& framebuffer = binding_named(c, target).object;
  require(framebuffer != nullptr, GL_INVALID_OPERATION);
  const std::span points = framebuffer->points_named(attachment);
  std::ranges::fill(points, name == 0 ? AttachmentPoint() : make());
  c.changed(stale::target | stale::textures);
}

void attach_renderbuffer(Context& c, GLenum target, GLenum attachment, GLenum kind, GLuint name) {
  require(kind == GL_RENDERBUFFER, GL_INVALID_ENUM);
  attach(c, target, attachment, name, [&] {
    AttachmentPoint point{.renderbuffer = c.shared->framebuffers.renderbuffers.find(name)};
    require(point.is_used(), GL_INVALID_OPERATION);
    return point;
  });
}

template <int dimensions>
void attach_layer(Context& c, GLenum target, GLenum attachment, GLenum image_target, GLuint name,
                  GLint level, GLint layer) {
  attach(c, target, attachment, name, [&] {
    const ImageTarget image(image_target);
    auto texture = c.shared->textures.find(name);
    require(texture && texture->target == image.target && !image.is_proxy &&
                image.dimensions() == dimensions,
            GL_INVALID_OPERATION);
    image.check_level(level);
    require(layer >= 0 && layer < max_3d_texture_side, GL_INVALID_VALUE);
    return AttachmentPoint{nullptr, std::move(texture), level, image.face, layer};
  });
}

template <int dimensions>
void attach_texture(Context& c, GLenum target, GLenum attachment, GLenum image_target, GLuint name,
                    GLint level) {
  attach_layer<dimensions>(c, target, attachment, image_target, name, level, 0);
}

Values get_format_parameter(const InternalFormat& format, GLenum attachment, GLenum name) {
  switch (name) {
    case GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE: return format.bits(Channel::red);
    case GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE: return format.bits(Channel::green);
    case GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE: return format.bits(Channel::blue);
    case GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE: return format.bits(Channel::alpha);
    case GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE: return format.bits(Channel::depth);
    case GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE: return format.bits(Channel::stencil);
    case GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING: return GL_LINEAR;  // blending decodes nothing
    case GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE:
      require(attachment != GL_DEPTH_STENCIL_ATTACHMENT, GL_INVALID_OPERATION);
      if (is_one_of(attachment, {GL_STENCIL, GL_STENCIL_ATTACHMENT})) return GL_INDEX;
      return format.component_type();
    default: fail(GL_INVALID_ENUM);
  }
}

Values get_missing_parameter(GLenum name) {
  require(is_one_of(name,
                    {GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME}),
          GL_INVALID_OPERATION);
  return GL_NONE;
}

Values get_surface_parameter(const Surface* surface, GLenum attachment, GLenum name) {
  one_of(attachment,
         {GL_FRONT_LEFT, GL_FRONT_RIGHT, GL_BACK_LEFT, GL_BACK_RIGHT, GL_DEPTH, GL_STENCIL});
  if (surface == nullptr) return get_missing_parameter(name);
  const auto store = attachment == GL_FRONT_LEFT  ? surface->front
                     : attachment == GL_BACK_LEFT ? surface->back
                     : attachment == GL_DEPTH     ? surface->depth
                     : attachment == GL_STENCIL   ? surface->stencil
                                                  : nullptr;
  if (!store) return get_missing_parameter(name);
  if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return GL_FRAMEBUFFER_DEFAULT;
  return get_format_parameter(store->format, attachment, name);
}

Values get_attachment_parameter(const FramebufferBinding& binding, GLenum attachment, GLenum name) {
  if (!binding.object) return get_surface_parameter(binding.surface.get(), attachment, name);
  const std::span points = binding.object->points_named(attachment);
  const AttachmentPoint& point = points.front();
  require(point == points.back(), GL_INVALID_OPERATION);
  if (!point.is_used()) return get_missing_parameter(name);

  const TextureObject* texture = point.texture.get();
  const auto of_texture = [&](GLint value) {
    require(texture != nullptr, GL_INVALID_ENUM);
    return value;
  };
  switch (name) {
    case GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE:
      return texture != nullptr ? GL_TEXTURE : GL_RENDERBUFFER;
    case GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME:
      return texture != nullptr ? texture->name : point.renderbuffer->name;
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL: return of_texture(point.level);
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER: return of_texture(point.layer);
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE: {
      const bool is_face = texture != nullptr && texture->target == TextureTarget::cube_map;
      return of_texture(is_face ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + point.face : 0);
    }
    default: {
      const auto store = point.store();
      return get_format_parameter(store ? store->format : InternalFormat(), attachment, name);
    }
  }
}

}  // namespace

GL_UNLISTED(glFramebufferRenderbuffer, attach_renderbuffer)
GL_UNLISTED(glFramebufferTexture1D, attach_texture<1>)
GL_UNLISTED(glFramebufferTexture2D, attach_texture<2>)
GL_UNLISTED(glFramebufferTexture3D, attach_layer<3>)
GL_UNLISTED(glFramebufferTextureLayer,
            [](Context& c, GLenum target, GLenum attachment, GLuint name, GLint level, GLint z) {
              attach_layer<3>(c, target, attachment, GL_TEXTURE_3D, name, level, z);
            })
GL_UNLISTED(glGetFramebufferAttachmentParameteriv,
            [](Context& c, GLenum target, GLenum attachment, GLenum name, GLint* out) {
              get_attachment_parameter(binding_named(c, target), attachment, name).store(out);
            })

}  // namespace rc::gl
