// Defining and changing a texture's images (sections 3.8.3 to 3.8.7).
#pragma once

#include <functional>

#include "gl_driver/pixels/encoding.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {

// Where new texels come from: a program's memory, or the framebuffer. Sizes and places are in the
// command's order.
struct TexelSource {
  PixelKind kind;
  ivec3 size;
  bool is_integer = false;
  bool is_compressed = false;

  // Fills an area of one slice, from the source's pixel `at` on. Empty if there is no data.
  std::function<void(ImageStore& slice, const Rect& area, ivec3 at)> write;
};

// Checks the size that a command gives for an image that has its format, and sets it. Returns
// false if the target is a proxy, and the image too large.
bool set_size(const Context& c, const ImageTarget& target, GLint level, ivec3 size, GLint border,
              TextureImage& image);

// These check their arguments, except that a proxy's image that is too large is only left empty.
void define_image(Context& c, const ImageTarget& target, GLint level, TextureImage image,
                  GLint border, const TexelSource& source);
void change_image(Context& c, const ImageTarget& target, GLint level, ivec3 offset,
                  const TexelSource& source);

// The kind of pixels that have all that the format keeps.
PixelKind pixel_kind_of(const InternalFormat& format);

// That of the bound buffer texture, with the format that it has until it is given one.
TexelBuffer texel_buffer_of(Context& c);

}  // namespace rc::gl
