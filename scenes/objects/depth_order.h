#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "frame/primitives.h"

namespace rc {

// The indices of the triangles, in an order in which they can be blended.
std::vector<std::uint32_t> indices_back_to_front(const Primitives& triangles,
                                                 const dmat4& mesh_to_eye, bool is_perspective,
                                                 bool is_mirrored);

// Also drops what described the old ones.
void replace_indices(std::shared_ptr<const std::vector<std::uint32_t>> indices,
                     Primitives& primitives);

}  // namespace rc
