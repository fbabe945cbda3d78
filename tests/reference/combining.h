// Texture environments (OpenGL 1.5, section 3.8.13).
#pragma once

#include <vector>

#include "frame/texture_unit.h"
#include "tests/reference/precision.h"

namespace rc::reference {

// `texels` has each unit's lookup.
Color apply_textures(const std::vector<TextureUnit>& units, const std::vector<Color>& texels,
                     const Color& primary, const Precision& precision);

}  // namespace rc::reference
