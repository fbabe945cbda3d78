// The texture objects that outlive a frame.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "frame/texture.h"
#include "gl_backend/objects/framebuffers.h"

namespace rc::gl {

enum class Encoding { linear, srgb };

// Uploads each texture once, or a buffer once each time that it is stored. Both functions bind to
// the active unit. The context must be current.
class Textures {
 public:
  Textures(const Api& api, Framebuffers& framebuffers, int longest_side)
      : gl(api), framebuffers_(framebuffers), longest_side_(longest_side) {}

  void drop_dead();
  void bind(const Texture& texture, Encoding encoding);

  // The 2D texture that is made from `source`. A new one is bound for `upload` to fill.
  using Upload = std::function<void(const Api&)>;
  void bind(const std::shared_ptr<const void>& source, const Upload& upload);

 private:
  // OpenGL 1.5 keeps the sampler with the texels, so each way to sample them takes a copy.
  struct View {
    Sampler sampler;
    TextureTarget target;
    TextureFormat format;
    Encoding encoding;
    bool operator==(const View&) const = default;
  };
  struct Object {
    View view;
    GLuint name = 0;
    std::uint64_t version = 0;  // of the contents; 0 until an upload has succeeded
  };

  void upload(const Texture& texture, Encoding encoding);

  const Api& gl;
  Framebuffers& framebuffers_;
  int longest_side_;
  ObjectCache<std::vector<Object>> objects_;
  ObjectCache<GLuint> tables_;
};

}  // namespace rc::gl
