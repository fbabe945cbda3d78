// A scalar rasterizer in double precision, written from the OpenGL specification and sharing no
// formula with raster/. It draws no picture: it says which values a pixel may have.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "frame/frame.h"
#include "tests/reference/pass.h"

namespace rc::reference {

class Reference {
 public:
  // The frame must outlive it.
  Reference(const Frame& frame, const Precision& precision);
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;

  // A pixel of the picture, which counts from the top left, must lie in one of these ranges of
  // levels.
  std::vector<Color> allowed_at(ivec2 pixel) const;

 private:
  const BoundTexture& bind(const Texture& texture);
  const Pass& pass_that_stored(const TexelsHandle& buffer) const;

  const Frame& frame_;
  Context context_;
  std::deque<Pass> passes_;
  std::map<const Texture*, BoundTexture> textures_;
};

}  // namespace rc::reference
