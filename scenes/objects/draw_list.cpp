#include "scenes/objects/draw_list.h"

#include <algorithm>
#include <bit>

namespace rc {
namespace {

// Of what most often tells two objects apart: their colour and their first texture.
std::uint8_t hash_of(const Shading& shading) {
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t bits) { hash = (hash ^ bits) * 0x9E3779B97F4A7C15; };
  const auto mix_color = [&](const vec4& color) {
    for (int c = 0; c < 4; ++c) mix(std::bit_cast<std::uint32_t>(color[c]));
  };
  const auto mix_texture = [&](const TextureHandle& texture) {
    mix(reinterpret_cast<std::uintptr_t>(texture.get()));
  };
  if (const Lighting* lighting = lighting_of(shading)) mix_color(lighting->material.diffuse);
  if (const auto* model = std::get_if<LightingModel>(&shading)) mix_texture(model->base_map);
  if (const auto* physical = std::get_if<Pbr>(&shading)) {
    mix_color(physical->factors.base_color);
    mix_texture(physical->maps[PbrRole::base].texture);
  }
  if (const auto* fixed = std::get_if<FixedFunction>(&shading)) {
    mix_color(fixed->color);
    if (!fixed->units.empty()) mix_texture(fixed->units[0].texture);
  }
  return hash >> 56;
}

}  // namespace

Shared<DrawState> DrawList::share(DrawState&& state) {
  auto& candidates = recent_[hash_of(state.shading)];
  for (const std::uint32_t number : candidates) {
    if (number > 0 && *draws_[number - 1].state == state) return draws_[number - 1].state;
  }
  std::shift_right(candidates.begin(), candidates.end(), 1);
  candidates[0] = static_cast<std::uint32_t>(draws_.size() + 1);
  return std::move(state);
}

Draw& DrawList::add(std::string label, PrimitivesHandle primitives, const mat4& modelview,
                    const mat4& projection, DrawState&& state) {
  return draws_.emplace_back(Draw{.label = prefix_.empty() ? std::move(label) : prefix_ + label,
                                  .primitives = std::move(primitives),
                                  .modelview = modelview,
                                  .projection = projection,
                                  .state = share(std::move(state))});
}

void DrawList::put_behind(Draw draw) {
  draws_.insert(draws_.begin(), std::move(draw));
  recent_ = {};  // its indices have moved
}

}  // namespace rc
