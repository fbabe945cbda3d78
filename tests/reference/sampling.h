// From texture coordinates to a filtered colour (OpenGL 1.5, sections 3.8.6 to 3.8.9).
#pragma once

#include "tests/reference/filtering.h"

namespace rc::reference {

struct Lookup {
  Coordinates at;
  Coordinates origin;                // of the pixel at which the derivatives are taken
  std::array<Coordinates, 2> steps;  // from there to the next pixel, in x and in y
};

Color sample(const BoundTexture& bound, Lookup lookup, double lod_bias, const Precision& precision);

}  // namespace rc::reference
