#include "tests/differential/mesa_faults.h"

#include <algorithm>

namespace rc::test {
namespace {

void avoid_sampler_faults(TextureHandle& handle) {
  if (!handle) return;
  Texture texture = *handle;
  Sampler& sampler = texture.sampler;
  sampler.anisotropy = 1;  // no fault, but another filter than the reference's
  if (std::ranges::count(sampler.wrap, Wrap::clamp) > 0) {
    const bool is_linear = name_of(sampler.min_filter).starts_with("linear");
    sampler.mag_filter = is_linear ? MagFilter::linear : MagFilter::nearest;
  }
  handle = std::make_shared<const Texture>(texture);
}

void avoid_lighting_faults(Lighting& lighting) {
  const bool fades = std::ranges::any_of(lighting.lights->sources, [](const Light& light) {
    return light.spot || light.attenuation != vec3(1, 0, 0);
  });
  if (fades && lighting.material.shininess == 0) lighting.material.shininess = 1;
}

void avoid_shading_faults(Shading& shading) {
  if (auto* model = std::get_if<LightingModel>(&shading)) avoid_sampler_faults(model->base_map);
  if (auto* fixed = std::get_if<FixedFunction>(&shading)) {
    for (TextureUnit& unit : fixed->units) avoid_sampler_faults(unit.texture);
    if (fixed->lighting) avoid_lighting_faults(*fixed->lighting);
  }
}

// Mesa then clamps the sum there, and not for each fragment.
bool is_offset_at_vertices(const PolygonRasterization& polygons) {
  return polygons.mode[0] != PolygonMode::fill || polygons.stipple;
}

bool is_wrong_if_multisampled(const Draw& draw) {
  const Topology topology = draw.primitives->topology;
  const DrawState& state = *draw.state;
  return topology == Topology::lines || topology == Topology::line_strip ||
         state.polygons.mode[0] == PolygonMode::line || state.points.sprite || draw.scissor ||
         (state.ops.multisample.alpha_to_one && state.ops.alpha_test);
}

}  // namespace

Frame without_mesa_faults(Frame frame) {
  for (RenderPass& pass : frame.passes) {
    if (std::ranges::any_of(pass.draws, is_wrong_if_multisampled)) pass.samples = 1;
    for (Draw& draw : pass.draws) {
      DrawState& state = draw.state.edit();
      state.lines.stipple.reset();
      if (is_offset_at_vertices(state.polygons)) state.polygons.offset = {};
      avoid_shading_faults(state.shading);
    }
  }
  return frame;
}

}  // namespace rc::test
