// A pass, and the keys that it shares with an object or a scene.
#pragma once

#include "scenes/objects/pass.h"
#include "scenes/read/shader_reader.h"

namespace rc {

Animated<Pass> read_pass(const Node& node, TextureLibrary& textures, const ShaderReader& shaders);
Animated<Fog> read_fog(const Node& node);
Animated<double> read_line_width(const Node& node);
Animated<double> read_point_size(const Node& node);

}  // namespace rc
