#pragma once

#include <memory>

#include "scenes/shaders/shader.h"
#include "scenes/textures/texture_library.h"

namespace rc {

// Reads the `shader` of the objects and their passes.
struct ShaderReader {
  ShaderLibrary& library;
  TextureLibrary& textures;
  Adjustments adjustments;  // that the whole scene needs
  bool has_edges = false;   // the object has

  std::shared_ptr<const Shader> read(const Node& node, bool has_clip_planes = false) const;
};

}  // namespace rc
