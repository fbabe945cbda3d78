#pragma once

#include <cstdint>
#include <vector>

#include "frame/primitives.h"

namespace rc {

// The indices of the triangles, in an order in which they can be blended.
std::vector<std::uint32_t> indices_back_to_front(const Primitives& triangles,
                                                 const dmat4& mesh_to_eye, bool is_perspective,
                                                 bool is_mirrored);

}  // namespace rc
