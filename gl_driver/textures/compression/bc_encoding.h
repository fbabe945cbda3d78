// Encoders of S3TC and RGTC. They make one quick fit, as programs that leave it to OpenGL expect.
#pragma once

#include <string>

#include "images/decoders/block_compression.h"

namespace rc::gl {

// The reverse of decode_blocks(), for BC1 to BC5.
std::string encode_blocks(BlockFormat format, const Image& image);

}  // namespace rc::gl
