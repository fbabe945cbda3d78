#include "gl_driver/drawing/recent_states.h"

#include <bit>
#include <cstdint>
#include <utility>

namespace rc::gl {
namespace {

constexpr std::size_t most_recent_states = 128;

// Of only what programs change most, to spare comparisons.
std::size_t hash_of_state(const DrawState& state) {
  std::size_t hash = 0;
  const auto add = [&](std::size_t value) { hash = hash * 0x9E3779B1 + value; };
  const auto& shading = std::get<FixedFunction>(state.shading);
  for (const TextureUnit& unit : shading.units) {
    add(reinterpret_cast<std::uintptr_t>(unit.texture.get()));
    add(std::bit_cast<std::uint32_t>(unit.matrix[0].x + unit.matrix[3].x + unit.matrix[3].y));
  }
  if (shading.lighting) {
    const Material& material = shading.lighting->material;
    for (int i = 0; i < 4; ++i) add(std::bit_cast<std::uint32_t>(material.diffuse[i]));
    add(std::bit_cast<std::uint32_t>(material.emission.r + material.specular.r +
                                     material.shininess));
    add(reinterpret_cast<std::uintptr_t>(shading.lighting->lights.get()));
  }
  add(state.ops.blend ? 1 + static_cast<std::size_t>(state.ops.blend->dst) : 0);
  add(state.ops.stencil ? 1 + state.ops.stencil->ref : 0);
  add(static_cast<std::size_t>(state.polygons.cull));
  return hash;
}

}  // namespace

Shared<DrawState> RecentStates::share(DrawState state) {
  const std::size_t hash = hash_of_state(state);
  for (std::size_t i = 0; i < hashes_.size(); ++i) {
    if (hashes_[i] == hash && *states_[i] == state) return states_[i];
  }
  if (oldest_ == hashes_.size()) {
    states_.resize(oldest_ + 1);
    hashes_.push_back(0);
  }
  const std::size_t slot = std::exchange(oldest_, (oldest_ + 1) % most_recent_states);
  hashes_[slot] = hash;
  return states_[slot] = std::move(state);
}

void RecentStates::clear() {
  hashes_.clear();
  states_.clear();
  oldest_ = 0;
}

}  // namespace rc::gl
