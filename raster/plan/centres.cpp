#include "raster/plan/centres.h"

#include <algorithm>

namespace rc::raster {
namespace {

// Multisampling extrapolates the vertices' colours, with fewer bits.
bool alpha_depends_on_samples(const Draw& draw) {
  const auto* fixed = std::get_if<FixedFunction>(&draw.state->shading);
  const auto makes_alpha_of_color = [](const TextureUnit& unit) {
    return unit.env == TextureEnv::combine && unit.rgb.combine == CombineFunc::dot3_rgba;
  };
  return draw.state->ops.multisample.alpha_to_one ||
         draw.primitives->attributes[attribute::color] ||
         (fixed != nullptr && std::ranges::any_of(fixed->units, makes_alpha_of_color));
}

}  // namespace

// Centres have no stencil, and multisampling gives lines and points other shapes.
bool centres_suffice(const RenderPass& pass) {
  const auto suffice_for = [&](const Draw& draw) {
    const DrawState& state = *draw.state;
    if (state.ops.stencil) return false;
    if (draw.is_edges) return true;
    if (state.shaders.has(shader::Stage::fragment) &&
        state.shaders.program->code(shader::Stage::fragment)->writes(shader::port::depth)) {
      return false;
    }
    if (state.polygons.mode != std::array{PolygonMode::fill, PolygonMode::fill}) return false;
    return pass.samples == 1 || (draw.primitives->topology == Topology::triangles &&
                                 !(state.ops.alpha_test && alpha_depends_on_samples(draw)));
  };
  return pass.clears.empty() && std::ranges::all_of(pass.draws, suffice_for);
}

}  // namespace rc::raster
