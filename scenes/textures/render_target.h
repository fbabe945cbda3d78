// A texture's `render` section: a picture of the scene's objects, drawn anew in each frame.
#pragma once

#include <optional>
#include <string>

#include "frame/texels.h"
#include "scenes/document/document.h"

namespace rc {

struct RenderTarget {
  std::string label;  // such as "textures.monitor"
  Node node;
  TexelsHandle buffer;
  vec4 background{0, 0, 0, 1};

  // These two are read once the objects are known.
  std::optional<Node> camera;
  std::optional<Node> objects;
};

RenderTarget read_render_target(std::string_view name, const Node& node);

}  // namespace rc
