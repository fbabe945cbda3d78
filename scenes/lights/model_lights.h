// The lights that models bring with them.
#pragma once

#include <span>
#include <vector>

#include "scenes/objects/object.h"

namespace rc {

// In world space. With `may_dim`, a model's lights are turned down if they would leave it white.
std::vector<ModelLight> model_lights_of(std::span<const PosedObject> objects, bool may_dim);

}  // namespace rc
