#pragma once

#include "scenes/document/json.h"
#include "scenes/scene.h"

namespace rc {

// --shader. Throws InputError.
void apply_shader_files(Json& root, const SceneRequest& request);

// --uniform and --time, once the objects have their shaders and clips. Throws InputError.
void apply_shader_values(Json& root, const SceneRequest& request);

}  // namespace rc
