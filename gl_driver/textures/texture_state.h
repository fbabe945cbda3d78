#pragma once

#include <vector>

#include "frame/texture_unit.h"

namespace rc::gl {

struct Context;

// In a share group.
struct TextureNames {};

// In a context.
struct TextureState {
  int active = 0;
};

// The units of a draw, each with its matrix, and its number for `uv_set`. Asked for only after
// Context::changed(stale::textures).
std::vector<TextureUnit> texture_units(Context& c);

// Any unit, enabled or not, with only what makes its coordinates: `uv_set`, `texgen` and `matrix`.
TextureUnit coordinate_unit(const Context& c, int unit);

}  // namespace rc::gl
