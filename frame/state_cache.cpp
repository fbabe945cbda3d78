#include "frame/state_cache.h"

#include <bit>

namespace rc {
namespace {

constexpr std::size_t most_cached_states = 1024;
constexpr int most_states_with_one_hash = 32;

// Of only what most often tells two draws apart.
std::uint64_t hash_of(const DrawState& state) {
  std::uint64_t hash = 0;
  const auto add = [&](std::uint64_t bits) { hash = (hash + bits) * 0x9E37'79B9'7F4A'7C15; };
  const auto add_floats = [&](const vec4& v) {
    for (int i = 0; i < 4; ++i) add(std::bit_cast<std::uint32_t>(v[i]));
  };
  const auto add_address = [&](const auto& pointer) {
    add(reinterpret_cast<std::uintptr_t>(pointer.get()));
  };
  if (const Lighting* lighting = lighting_of(state.shading)) {
    const Material& material = lighting->material;
    add_floats(material.diffuse);
    add_floats({material.emission.r, material.specular.r, material.shininess, 0});
    add_address(lighting->lights);
  }
  if (const auto* model = std::get_if<LightingModel>(&state.shading)) add_address(model->base_map);
  if (const auto* pbr = std::get_if<Pbr>(&state.shading)) {
    add_floats(pbr->factors.base_color);
    add_address(pbr->maps[PbrRole::base].texture);
  }
  if (const auto* fixed = std::get_if<FixedFunction>(&state.shading)) {
    add_floats(fixed->color);
    for (const TextureUnit& unit : fixed->units) {
      add_address(unit.texture);
      add_floats({unit.matrix[0].x, unit.matrix[3].x, unit.matrix[3].y, 0});
    }
  }
  add(state.ops.blend ? 1 + static_cast<int>(state.ops.blend->dst) : 0);
  add(state.ops.stencil ? 1 + state.ops.stencil->ref : 0);
  add(static_cast<int>(state.polygons.cull));
  return hash;
}

}  // namespace

Shared<DrawState> StateCache::share(DrawState&& state) {
  const std::uint64_t hash = hash_of(state);
  const auto [first, end] = states_.equal_range(hash);
  int compared = 0;
  for (auto entry = first; entry != end; ++entry, ++compared) {
    if (*entry->second == state) return entry->second;
  }
  if (compared == most_states_with_one_hash) states_.erase(first, end);
  if (states_.size() == most_cached_states) states_.clear();
  return states_.emplace(hash, std::move(state))->second;
}

}  // namespace rc
