#include "scenes/objects/overlay.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "scenes/read/values.h"
#include "scenes/techniques/instance.h"

namespace rc {

std::vector<Animated<Overlay>> read_overlays(const Node& list, TextureLibrary& textures) {
  const auto read_texture = [&](const Node& name) { return textures.named_2d(name).texture(); };
  Overlay defaults{.plane = make_mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                                       .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                       .indices = {0, 1, 2, 0, 2, 3}})};
  std::vector<Animated<Overlay>> overlays;
  std::size_t index = 0;
  for (const Node& node : list.list(0, limits::draws, "overlays")) {
    defaults.label = fmt::format("overlays[{}]", index++);
    overlays.push_back(Section<Overlay>(node, defaults)
                           .field("texture", &Overlay::texture, read_texture)
                           .field("rect", &Overlay::rect, read_vec4)
                           .finish());
    if (!overlays.back().initial().texture) node.fail("needs a \"texture\"");
    if (textures.is_missing(*Fields(node).find("texture"))) overlays.pop_back();
  }
  return overlays;
}

void draw_overlay(const Overlay& overlay, DrawList& draws) {
  const dvec4& rect = overlay.rect;
  dmat4 projection(1);
  projection[0][0] = 2 * rect[2];
  projection[1][1] = 2 * rect[3];
  projection[3] = {2 * rect[0] - 1, 1 - 2 * (rect[1] + rect[3]), 0, 1};
  draws.add(overlay.label, primitives_of(overlay.plane), mat4(1), projection,
            {.shading = FixedFunction{.units = {modulating(overlay.texture)}},
             .ops = {.depth = {CompareFunc::always, false}, .blend = blend_over}});
}

}  // namespace rc
