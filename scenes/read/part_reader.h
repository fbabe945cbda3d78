#pragma once

#include <optional>

#include "scenes/techniques/part_resources.h"

namespace rc {

// Makes the object's parts from its asset's, under the scene's `material`, and binds its technique
// or its passes to their maps. Their ids start at `first_id`.
void read_parts(const std::optional<Node>& material, std::uint32_t first_id, Object& object,
                ObjectContext& context);

}  // namespace rc
