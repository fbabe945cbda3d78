#pragma once

#include "gl_driver/textures/texture_object.h"

namespace rc::gl {

// Replaces the levels above the base level with filtered ones. The caller holds the mutex.
void generate_mipmaps(Context& c, TextureObject& texture, int face);

}  // namespace rc::gl
