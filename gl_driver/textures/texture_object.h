// Texture and sampler objects (OpenGL 3.3, sections 3.8.1, 3.8.2 and 3.8.14).
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "gl_driver/buffers/buffer_objects.h"
#include "gl_driver/textures/texture_image.h"

namespace rc::gl {

inline constexpr int max_3d_texture_side = 2048;
inline constexpr int max_array_layers = 2048;
inline constexpr int max_buffer_texels = 1 << 26;
inline constexpr int max_texture_levels = 15;
inline constexpr float max_anisotropy = 16;
inline constexpr float max_lod_bias = 16;

struct SamplerParameters {
  Sampler sampler{.min_filter = MinFilter::nearest_mipmap_linear};
  float anisotropy = 1;
  float lod_bias = 0;
  GLenum compare_mode = GL_NONE;
  CompareFunc compare_func = CompareFunc::lequal;
};

struct SamplerObject {
  GLuint name = 0;
  SamplerParameters parameters;
};

struct TextureParameters : SamplerParameters {
  float priority = 1;
  GLint base_level = 0;
  GLint max_level = 1000;
  bool generates_mipmaps = false;
  GLenum depth_mode = GL_LUMINANCE;
  Swizzles swizzles = unswizzled;
};

// Where a buffer texture has its texels.
struct TexelBuffer {
  BufferHandle buffer;
  GLenum format_name = GL_NONE;

  int texel_count() const;
  TexelsHandle texels() const;  // a copy, or null if there are none
};

class TextureObject {
 public:
  TextureObject(GLuint object_name, TextureTarget object_target);

  int face_count() const { return static_cast<int>(faces_.size()); }
  TextureImage& image(int face, int level) { return faces_[face][level]; }
  const TextureImage& image(int face, int level) const { return faces_[face][level]; }

  // The parameters, within the levels of an immutable texture.
  int base_level() const;
  int max_level() const;

  // Whether the base level is there and, in a cube map, the same on every face.
  bool has_base_level() const;

  // The last of a whole chain of mipmaps, up to the maximum level. Needs the base level.
  int last_level() const;

  // Null if it is incomplete. The handle stays the same until the texture or the arguments change.
  // `is_scalar` is for a lookup that gives one float.
  TextureHandle snapshot(Context& c, const SamplerParameters& sampling, float lod_bias,
                         bool is_scalar);

  // Calls write(slice), which changes an area of a slice. The caller holds the mutex.
  void change(Context& c, int face, int level, int z, const Rect& area,
              const std::function<void(ImageStore&)>& write);

  // Lets go of the images, so that they are freed or can change in place if no draw needs them.
  void drop_snapshot() {
    snapshot_.reset();
    texels_.reset();
  }

  const GLuint name;
  const TextureTarget target;
  TextureParameters parameters;
  int immutable_levels = 0;
  TexelBuffer texel_buffer;
  std::mutex mutex;  // for its images, which contexts on other threads may be sampling

 private:
  bool has_levels_up_to(int last) const;
  bool is_complete_with(const Sampler& sampler) const;
  TexelsHandle texels_for(Context& c, const Sampler& sampler);
  TextureHandle buffer_snapshot(Context& c);
  bool claim_texels(Context& c, const Rect& area);

  std::vector<std::array<TextureImage, max_texture_levels>> faces_;
  TextureHandle snapshot_;
  std::shared_ptr<Texels> texels_;     // the last that were sampled
  std::uint64_t buffer_revision_ = 0;  // that the snapshot has
};

}  // namespace rc::gl
