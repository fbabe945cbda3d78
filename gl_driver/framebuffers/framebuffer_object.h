// The objects of ARB_framebuffer_object.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "gl_driver/framebuffers/framebuffer_state.h"
#include "gl_driver/textures/texture_object.h"

namespace rc::gl {

inline constexpr int max_color_attachments = 8;
inline constexpr int max_samples = 4;

struct RenderbufferObject {
  GLuint name = 0;
  GLenum format_name = GL_RGBA;
  std::shared_ptr<ImageStore> store = std::make_shared<ImageStore>(InternalFormat(), ivec2(0));
};

// Has a renderbuffer, a texture or neither.
struct AttachmentPoint {
  std::shared_ptr<RenderbufferObject> renderbuffer;
  std::shared_ptr<TextureObject> texture;
  int level = 0;
  int face = 0;
  int layer = 0;
  bool operator==(const AttachmentPoint&) const = default;

  bool is_used() const { return renderbuffer || texture; }

  // Null if there is no such image, or it is empty.
  std::shared_ptr<ImageStore> store() const;
};

struct FramebufferObject {
  static constexpr int depth = max_color_attachments;
  static constexpr int stencil = depth + 1;

  // GL_DEPTH_STENCIL_ATTACHMENT names two. Fails for a name that is none.
  std::span<AttachmentPoint> points_named(GLenum attachment);

  // Section 4.4.4 of the extension. As in Mesa, and from OpenGL 4.1 on, the draw and read buffers
  // need not be attached.
  GLenum status() const;

  GLuint name = 0;
  std::array<AttachmentPoint, stencil + 1> points;
  GLenum draw_buffer = GL_COLOR_ATTACHMENT0;
  GLenum read_buffer = GL_COLOR_ATTACHMENT0;
};

// GL_FRAMEBUFFER stands for the draw framebuffer.
FramebufferBinding& binding_named(Context& c, GLenum target);

// For a texture or a renderbuffer that is being deleted.
void detach_from_bound_framebuffers(Context& c, const void* object);

}  // namespace rc::gl
