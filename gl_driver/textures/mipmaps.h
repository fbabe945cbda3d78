#pragma once

#include "gl_driver/textures/texture_object.h"

namespace rc::gl {

bool can_generate_mipmaps(const InternalFormat& format);

// Filters the levels above the base level from it. The caller holds the mutex.
void generate_mipmaps(Context& c, TextureObject& texture, int face);

}  // namespace rc::gl
