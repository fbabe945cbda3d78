// Compressed images. A store keeps their blocks for queries, and decoded texels for lookups.
#pragma once

#include <cstddef>
#include <string_view>

#include "gl_driver/textures/image_store.h"

namespace rc::gl {

std::size_t compressed_bytes(const InternalFormat& format, glm::ivec3 size);

// Whether there is an encoder. OpenGL needs none for ETC2 and EAC.
bool can_compress(const InternalFormat& format);

// These take an area of whole blocks, but for those at the image's edges.
void write_blocks(ImageStore& store, const Rect& area, std::string_view blocks);
void compress(ImageStore& store, const Rect& area);  // what has been written there

}  // namespace rc::gl
