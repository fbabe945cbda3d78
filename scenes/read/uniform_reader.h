#pragma once

#include <optional>

#include "scenes/shaders/shader.h"
#include "scenes/textures/texture_library.h"

namespace rc {

// Gives each uniform of the shader's program its value: from `uniforms`, or by its name. It is an
// error if one that is used is left without.
void read_uniforms(const std::optional<Node>& uniforms, TextureLibrary& textures, Shader& shader);

}  // namespace rc
