// Textures in blocks of 4x4 texels. OpenGL calls BC1 to BC3 S3TC, BC4 and BC5 RGTC, and BC7 BPTC.
#pragma once

#include <cstddef>
#include <string_view>

#include "images/image.h"

namespace rc {

enum class BlockFormat { bc1, bc2, bc3, bc4, bc4_signed, bc5, bc5_signed, bc7 };

// One of the two colours of a block, opaque.
glm::ivec4 from_565(int color);

// Of all the blocks that cover an image.
std::size_t compressed_size(BlockFormat format, ivec2 size);

// `blocks` has at least compressed_size() bytes for the image, whose size is set. BC4 has only red,
// and BC5 red and green: the other colours are 0, and alpha is 255. A signed value, from -127 to
// 127, has 128 added.
void decode_blocks(BlockFormat format, std::string_view blocks, Image& image);

}  // namespace rc
