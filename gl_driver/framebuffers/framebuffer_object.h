// The objects of ARB_framebuffer_object.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "gl_driver/api/versions.h"
#include "gl_driver/framebuffers/framebuffer_state.h"
#include "gl_driver/textures/texture_object.h"

namespace rc::gl {

inline constexpr int max_color_attachments = most_color_attachments;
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
  bool is_layered = false;  // it has all the level's faces or layers
  bool operator==(const AttachmentPoint&) const = default;

  bool is_used() const { return renderbuffer || texture; }
  int layer_count() const;

  // The image that takes the primitives with this gl_Layer. Null if there is none, or it is empty.
  std::shared_ptr<ImageStore> store(int gl_layer = 0) const;
};

struct FramebufferObject {
  static constexpr int depth = max_color_attachments;
  static constexpr int stencil = depth + 1;

  // GL_DEPTH_STENCIL_ATTACHMENT names two. Fails for a name that is none.
  std::span<AttachmentPoint> points_named(const Api& api, GLenum attachment);

  GLuint name = 0;
  std::array<AttachmentPoint, stencil + 1> points;
  DrawBuffers draw_buffers{GL_COLOR_ATTACHMENT0};
  GLenum read_buffer = GL_COLOR_ATTACHMENT0;
};

// As glCheckFramebufferStatus (section 4.4.4).
GLenum status_of(const Context& c, const FramebufferBinding& binding);

// GL_FRAMEBUFFER stands for the draw framebuffer.
FramebufferBinding& binding_named(Context& c, GLenum target);

// For a texture or a renderbuffer that is being deleted.
void detach_from_bound_framebuffers(Context& c, const void* object);

}  // namespace rc::gl
