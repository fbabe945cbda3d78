#include "frame/frame.h"

#include <algorithm>

namespace rc {

Image to_picture(Image framebuffer, const Frame& frame) {
  if (frame.is_opaque()) {
    for (Rgba8& pixel : framebuffer.pixels) pixel.a = 255;
    return framebuffer;
  }
  for (Rgba8& pixel : framebuffer.pixels) {
    const int alpha = pixel.a;
    if (alpha == 255) continue;
    for (int c = 0; c < 3; ++c) {
      pixel[c] = alpha == 0 ? 0 : std::min(255, (pixel[c] * 255 + alpha / 2) / alpha);
    }
  }
  return framebuffer;
}

}  // namespace rc
