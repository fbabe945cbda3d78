// OpenGL ES converts few pixels, and so allows only some formats and types with each image.
#pragma once

#include "gl_driver/pixels/encoding.h"
#include "gl_driver/textures/internal_format.h"

namespace rc::gl {

// What a texture of this internal format keeps of such pixels. Fails if they do not go together.
InternalFormat es_texture_format(const Context& c, GLenum name, const PixelEncoding& pixels);

// The format and type that are nearest to a colour format's own.
PixelEncoding preferred_encoding(const InternalFormat& format);

// These fail unless a colour buffer of the format may be read so.
void check_es_reading(const InternalFormat& format, const PixelEncoding& pixels);
void check_es_copying(const InternalFormat& from, const InternalFormat& to);

}  // namespace rc::gl
