// Buffer objects (section 2.9, and ARB_pixel_buffer_object).
#pragma once

#include <cstddef>
#include <memory>

#include "gl_driver/api/errors.h"

namespace rc::gl {

struct Context;

// Where the `size` bytes of a pixel command are: at `pointer`, or that far into the bound buffer.
// GL_INVALID_OPERATION if that is mapped or too small. Null for a null pointer with no buffer.
const std::byte* unpack_source(Context& c, const void* pointer, std::size_t size);
std::byte* pack_destination(Context& c, void* pointer, std::size_t size);

}  // namespace rc::gl
