#pragma once

#include "frame/pbr/environment.h"

namespace rc {

// A grey room with soft boxes, set up for a camera toward +z. It is made once.
EnvironmentHandle studio_environment();

}  // namespace rc
