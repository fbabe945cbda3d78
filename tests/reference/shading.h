// A fragment's colour: lighting, texturing, the colour sum and fog (OpenGL 1.5, 3.8 to 3.10).
#pragma once

#include <functional>

#include "tests/reference/fragment.h"

namespace rc::reference {

struct Context {
  Precision precision;
  double lod_bias;
  std::function<const BoundTexture&(const Texture&)> bind;
};

Color shade(const Fragment& fragment, const Context& context);

}  // namespace rc::reference
