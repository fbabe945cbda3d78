#pragma once

#include <string_view>

#include "frame/backend.h"

namespace rc::gl {

// Has `counter` draw the frame, if its shaders have loops. Throws its InputError for a loop past
// the limit, and a BackendError for one that the OpenGL `renderer` would end early.
void check_loops(const Frame& frame, Backend& counter, std::string_view renderer);

}  // namespace rc::gl
