// Defining and changing a texture's images (sections 3.8.1 and 3.8.2).
#pragma once

#include <functional>

#include "gl_driver/pixels/encoding.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {

// Where new texels come from: a program's memory, or the framebuffer.
struct TexelSource {
  PixelKind kind;
  ivec3 size;

  // Fills an area of one slice, from the source's pixel `at` on. Empty if there is no data.
  std::function<void(ImageStore& slice, const Rect& area, ivec3 at)> write;
};

// These check their arguments, except that a proxy's image that is too large is only left empty.
void define_image(Context& c, const ImageTarget& target, GLint level, GLenum format_name,
                  GLint border, const TexelSource& source);
void change_image(Context& c, const ImageTarget& target, GLint level, ivec3 offset,
                  const TexelSource& source);

// The kind of pixels that have all that the format keeps.
PixelKind pixel_kind_of(const InternalFormat& format);

}  // namespace rc::gl
