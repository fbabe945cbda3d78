// What passes draw into: the window's buffer, and framebuffer objects.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>

#include "frame/render_pass.h"
#include "gl_backend/api.h"
#include "gl_backend/objects/object_cache.h"

namespace rc::gl {

// For rgba8, depth and stencil. A driver need not take the last two apart, so both are always
// packed.
GLenum internal_format_of(BufferFormat format);

// The context must be current, and the scissor test off for all that copies.
class Framebuffers {
 public:
  enum class Target {
    window,  // for a pass without buffers
    offscreen,
    with_gbuffer,  // offscreen, with the two buffers below after the colours
    gbuffer_only,  // the same, but it leaves the pass's buffers as they are
  };
  static constexpr GLenum normal_and_depth = GL_COLOR_ATTACHMENT1;
  static constexpr GLenum id = GL_COLOR_ATTACHMENT2;

  static vec4 id_as_color(std::uint32_t number) {
    return vec4(glm::uvec4(number) >> glm::uvec4(0, 8, 16, 24) & 0xFFU) / 255.0F;
  }

  // A shader's output 0 goes to the colours, and `output` and the next to those two.
  static void draw_gbuffer_from(const Api& api, int output);

  explicit Framebuffers(const Api& api) : gl(api) {}

  void drop_dead();

  // Binds the target, and brings in what the pass loads. Clears nothing.
  void begin(const RenderPass& pass, Target target);
  void store(const RenderPass& pass);

  // Copies the colours of the pass that was drawn last, resolving its samples.
  void show_in_window(ivec2 size);

  // For glReadPixels and glCopyTexImage2D.
  void read_from(const TexelsHandle& buffer);
  void read_from_target(GLenum attachment);
  void bind_window();

  // Changes whenever a pass stores the buffer.
  std::uint64_t version(const TexelsHandle& buffer) { return stored(buffer).version; }

 private:
  struct Storage {
    GLuint name = 0;
    std::uint64_t version = 0;
    TexelsHandle resolved;  // of multisampled colours: what a texture of them shows
  };

  // Renderbuffers that last for a pass, by attachment, format, size and samples.
  using ScratchKey = std::tuple<GLenum, GLenum, int, int, int>;
  struct Scratch {
    GLuint name = 0;
    bool is_used = false;  // by this frame
  };

  GLuint allocate(GLenum format, ivec2 size, int samples);
  GLuint scratch(GLenum attachment, GLenum format, const RenderPass& pass);
  Storage& storage(const TexelsHandle& buffer);
  Storage& stored(const TexelsHandle& buffer);
  void attach_offscreen(const RenderPass& pass);
  void attach_alone(GLenum binding, const TexelsHandle& buffer);
  bool is_attached(const Texels& buffer) const;
  void load(const TexelsHandle& buffer);
  void store(const TexelsHandle& buffer);

  const Api& gl;
  Target target_ = Target::window;
  GLuint offscreen_ = 0;
  GLuint transfer_ = 0;  // holds one buffer at a time, to copy it
  ObjectCache<Storage> storage_;
  std::map<ScratchKey, Scratch> scratch_;
};

}  // namespace rc::gl
