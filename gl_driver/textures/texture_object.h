// Texture objects (sections 3.8.4 and 3.8.10 to 3.8.12).
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "frame/texture.h"
#include "gl_driver/textures/image_store.h"

namespace rc::gl {

using glm::ivec3;

inline constexpr int max_3d_texture_side = 2048;
inline constexpr int max_texture_levels = 15;
inline constexpr float max_anisotropy = 16;
inline constexpr float max_lod_bias = 16;

struct TextureParameters {
  Sampler sampler{.min_filter = MinFilter::nearest_mipmap_linear};
  float anisotropy = 1;
  float lod_bias = 0;
  float priority = 1;
  GLint base_level = 0;
  GLint max_level = 1000;
  bool generates_mipmaps = false;
  GLenum depth_mode = GL_LUMINANCE;
  GLenum compare_mode = GL_NONE;
  CompareFunc compare_func = CompareFunc::lequal;
};

// One level of one face.
struct TextureImage {
  GLenum format_name = 1;
  InternalFormat format;
  ivec3 size{0};                                    // without the border, whose texels are not kept
  ivec3 border{0};                                  // along each axis
  std::vector<std::shared_ptr<ImageStore>> slices;  // none in an empty image, or a proxy's
  ivec2 generated_chain{-1};  // the first and last level of the generated mipmaps that it is among

  bool is_defined() const { return format.base != GL_NONE; }
  ivec3 size_with_border() const { return size + 2 * border; }
  void allocate();
};

class TextureObject {
 public:
  TextureObject(GLuint object_name, TextureTarget object_target);

  int face_count() const { return static_cast<int>(faces_.size()); }
  TextureImage& image(int face, int level) { return faces_[face][level]; }
  const TextureImage& image(int face, int level) const { return faces_[face][level]; }

  // Whether the base level is there and, in a cube map, the same on every face.
  bool has_base_level() const;

  // The last of a whole chain of mipmaps, up to the maximum level. Needs the base level.
  int last_level() const;

  // Null if it is incomplete. The handle stays the same until the texture changes.
  TextureHandle snapshot(Context& c, bool is_seamless);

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
  std::mutex mutex;  // for its images, which contexts on other threads may be sampling

 private:
  bool has_levels_up_to(int last) const;
  TextureFormat sampled_format(const ImageStore& slice) const;
  TexelsHandle texels_up_to(Context& c, int last, TextureFormat format);
  bool claim_texels(Context& c, const Rect& area);

  std::vector<std::array<TextureImage, max_texture_levels>> faces_;
  TextureHandle snapshot_;
  std::shared_ptr<Texels> texels_;  // the last that were sampled
};

inline ivec3 next_level_size(ivec3 size) { return glm::max(size / 2, 1); }

}  // namespace rc::gl
