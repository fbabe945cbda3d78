// The options that choose a picture, as the scene values that they are short for.
#pragma once

#include "scenes/document/json.h"
#include "scenes/scene.h"

namespace rc {

struct Technique;

// These throw InputError. The first is the one whose built-in scene stands in for no input.
const Technique& requested_technique(const SceneRequest& request);
void apply_options(Json& root, const SceneRequest& request);

}  // namespace rc
