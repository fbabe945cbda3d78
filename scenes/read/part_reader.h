#pragma once

#include <cstdint>

#include "scenes/techniques/part_resources.h"

namespace rc {

// Makes the object's parts from its asset's, under its `material`, and binds its technique or its
// passes to their maps. Their ids start at `first_id`.
void read_parts(ObjectContext& context, std::uint32_t first_id);

}  // namespace rc
