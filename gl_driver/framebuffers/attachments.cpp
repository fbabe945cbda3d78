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
  require(framebuffer != nullptr, GL_INVALID_OPERATION, "no framebuffer object is bound");
  const std::span points = framebuffer->points_named(c.api, attachment);
  std::ranges::fill(points, name == 0 ? AttachmentPoint() : make());
  c.changed(stale::target | stale::textures);
}

void attach_renderbuffer(Context& c, GLenum target, GLenum attachment, GLenum kind, GLuint name) {
  require(kind == GL_RENDERBUFFER, GL_INVALID_ENUM);
  attach(c, target, attachment, name, [&] {
    AttachmentPoint point{.renderbuffer = c.shared->framebuffers.renderbuffers.find(name)};
    require(point.is_used(), GL_INVALID_OPERATION, "there is no such renderbuffer");
    return point;
  });
}

bool has_layers(TextureTarget target) {
  return target == TextureTarget::texture_3d || is_array(target);
}

// That of the glFramebufferTexture*D that takes it, or 0.
int dimensions_to_attach(TextureTarget target) {
  if (target == TextureTarget::texture_3d) return 3;
  if (has_layers(target) || target == TextureTarget::buffer) return 0;
  return target == TextureTarget::texture_1d ? 1 : 2;
}

AttachmentPoint level_of(Context& c, GLuint name, GLint level,
                         GLenum error_if_missing = GL_INVALID_OPERATION) {
  auto texture = c.shared->textures.find(name);
  require(texture != nullptr, error_if_missing, "there is no such texture");
  require(texture->target != TextureTarget::buffer, GL_INVALID_OPERATION,
          "a buffer texture cannot be attached");
  const bool is_cube_map = texture->target == TextureTarget::cube_map;
  ImageTarget(is_cube_map ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : to_gl(texture->target))
      .check_level(level);
  return {.texture = std::move(texture), .level = level};
}

AttachmentPoint with_layer(AttachmentPoint point, GLint layer) {
  const bool is_3d = point.texture->target == TextureTarget::texture_3d;
  require(layer >= 0 && layer < (is_3d ? max_3d_texture_side : max_array_layers), GL_INVALID_VALUE,
          "no texture has such a layer");
  point.layer = layer;
  return point;
}

template <int dimensions>
void attach_image(Context& c, GLenum target, GLenum attachment, GLenum image_target, GLuint name,
                  GLint level, GLint layer) {
  attach(c, target, attachment, name, [&] {
    const GLuint face = image_target - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    const TextureTarget kind =
        face < 6 ? TextureTarget::cube_map : from_gl<TextureTarget>(existing(c.api, image_target));
    require(dimensions_to_attach(kind) == dimensions && image_target != GL_TEXTURE_CUBE_MAP,
            c.api.is_es() ? GL_INVALID_ENUM : GL_INVALID_OPERATION,
            "this command does not take that target");
    const auto texture = c.shared->textures.find(name);
    require(texture && texture->target == kind, GL_INVALID_OPERATION,
            "there is no such texture with that target");
    AttachmentPoint point = with_layer(level_of(c, name, level), layer);
    point.face = face < 6 ? static_cast<int>(face) : 0;
    return point;
  });
}

template <int dimensions>
void attach_texture(Context& c, GLenum target, GLenum attachment, GLenum image_target, GLuint name,
                    GLint level) {
  attach_image<dimensions>(c, target, attachment, image_target, name, level, 0);
}

void attach_layer(Context& c, GLenum target, GLenum attachment, GLuint name, GLint level,
                  GLint layer) {
  attach(c, target, attachment, name, [&] {
    const auto texture = c.shared->textures.find(name);
    require(texture && has_layers(texture->target), GL_INVALID_OPERATION,
            "there is no such texture with layers");
    return with_layer(level_of(c, name, level), layer);
  });
}

void attach_level(Context& c, GLenum target, GLenum attachment, GLuint name, GLint level) {
  attach(c, target, attachment, name, [&] {
    AttachmentPoint point = level_of(c, name, level, GL_INVALID_VALUE);
    point.is_layered =
        has_layers(point.texture->target) || point.texture->target == TextureTarget::cube_map;
    return point;
  });
}

Values get_format_parameter(const Api& api, const InternalFormat& format, GLenum attachment,
                            GLenum name) {
  switch (name) {
    case GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE: return format.bits(Channel::red);
    case GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE: return format.bits(Channel::green);
    case GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE: return format.bits(Channel::blue);
    case GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE: return format.bits(Channel::alpha);
    case GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE: return format.bits(Channel::depth);
    case GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE: return format.bits(Channel::stencil);
    case GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING: return format.is_srgb() ? GL_SRGB : GL_LINEAR;
    case GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE:
      require(attachment != GL_DEPTH_STENCIL_ATTACHMENT, GL_INVALID_OPERATION,
              "depth and stencil differ in type");
      if (!is_one_of(attachment, {GL_STENCIL, GL_STENCIL_ATTACHMENT}))
        return format.component_type();
      return api.is_compatibility() ? GL_INDEX : GL_UNSIGNED_INT;
    default: fail(GL_INVALID_ENUM);
  }
}

Values get_missing_parameter(const Api& api, GLenum name) {
  const bool is_es2 = api.is_in(apis::es2);
  require(name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE ||
              (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && !is_es2),
          is_es2 ? GL_INVALID_ENUM : GL_INVALID_OPERATION, "nothing is attached there");
  return GL_NONE;
}

std::shared_ptr<ImageStore> store_named(const Surface& surface, GLenum attachment) {
  switch (attachment) {
    case GL_FRONT_LEFT: return surface.front;
    case GL_BACK_LEFT: return surface.back;
    case GL_BACK: return surface.back ? surface.back : surface.front;
    case GL_DEPTH: return surface.depth;
    case GL_STENCIL: return surface.stencil;
    default: return nullptr;
  }
}

Values get_surface_parameter(const Api& api, const Surface* surface, GLenum attachment,
                             GLenum name) {
  require(!api.is_in(apis::es2), GL_INVALID_OPERATION, "no framebuffer object is bound");
  require(is_one_of(attachment, {GL_DEPTH, GL_STENCIL, GL_BACK}) ||
              (attachment - GL_FRONT_LEFT < 4 && !api.is_es()),
          GL_INVALID_ENUM, "a surface has no such buffer");
  const auto store = surface != nullptr ? store_named(*surface, attachment) : nullptr;
  if (!store) return get_missing_parameter(api, name);
  if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return GL_FRAMEBUFFER_DEFAULT;
  if (name == GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE && store == surface->depth)
    return surface->format.depth_bits;
  if (name == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING && store->format.has_color() && !api.is_es())
    return GL_SRGB;
  return get_format_parameter(api, store->format, attachment, name);
}

Values get_attachment_parameter(const Api& api, const FramebufferBinding& binding,
                                GLenum attachment, GLenum name) {
  existing(api, name);
  if (!binding.object) return get_surface_parameter(api, binding.surface.get(), attachment, name);
  const std::span points = binding.object->points_named(api, attachment);
  const AttachmentPoint& point = points.front();
  require(point == points.back(), GL_INVALID_OPERATION, "depth and stencil have different images");
  if (!point.is_used()) return get_missing_parameter(api, name);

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
    case GL_FRAMEBUFFER_ATTACHMENT_LAYERED:
      return of_texture(point.is_layered ? GL_TRUE : GL_FALSE);
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE: {
      const bool is_face = texture != nullptr && texture->target == TextureTarget::cube_map;
      return of_texture(is_face ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + point.face : 0);
    }
    default: {
      const auto store = point.store();
      return get_format_parameter(api, store ? store->format : InternalFormat(), attachment, name);
    }
  }
}

}  // namespace

GL_UNLISTED(glFramebufferRenderbuffer, attach_renderbuffer)
GL_UNLISTED(glFramebufferTexture1D, attach_texture<1>)
GL_UNLISTED(glFramebufferTexture2D, attach_texture<2>)
GL_UNLISTED(glFramebufferTexture3D, attach_image<3>)
GL_UNLISTED(glFramebufferTextureLayer, attach_layer)
GL_UNLISTED(glFramebufferTexture, attach_level)
GL_UNLISTED(glGetFramebufferAttachmentParameteriv, [](Context& c, GLenum target, GLenum attachment,
                                                      GLenum name, GLint* out) {
  get_attachment_parameter(c.api, binding_named(c, target), attachment, name).store(out);
})

}  // namespace rc::gl
