#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "models/assets.h"
#include "models/material.h"
#include "scenes/document/document.h"
#include "scenes/textures/render_target.h"
#include "scenes/textures/texture_source.h"

namespace rc {

// Every texture that a scene can use, each made once.
class TextureLibrary {
 public:
  explicit TextureLibrary(Assets& assets) : assets_(assets) {}

  // Reads the scene's `textures` section.
  void define(const Node& section);

  bool has(std::string_view name) const { return named_.contains(name); }

  // The texture that a string of the scene names.
  TextureSource& named(const Node& name);
  TextureSource& named_2d(const Node& name);

  // Whether its file is missing, as the rules may allow. What needs it all the same gets white.
  bool is_missing(const Node& name) const { return missing_.contains(name.string()); }

  TextureSource& of_model(const ModelMap& map);
  TextureSource& of_pattern(std::string_view name, const Sampler& sampler);
  TextureHandle of_color(Rgba8 color);

  const std::vector<RenderTarget>& targets() const { return targets_; }

  // The indices of those that have been named since the last call.
  std::vector<std::size_t> take_named_targets() { return std::exchange(named_targets_, {}); }

 private:
  using SharedKey = std::tuple<const void*, MinFilter, MagFilter, std::array<Wrap, 2>>;

  static SharedKey key_of(const void* origin, const Sampler& sampler) {
    return {origin, sampler.min_filter, sampler.mag_filter, sampler.wrap};
  }

  Assets& assets_;
  std::map<std::string_view, TextureSource> named_;
  std::set<std::string_view> missing_;
  std::map<SharedKey, TextureSource> shared_;
  std::map<std::uint32_t, TextureHandle> colors_;
  std::vector<RenderTarget> targets_;
  std::map<std::string_view, std::size_t> target_indices_;
  std::vector<std::size_t> named_targets_;
};

}  // namespace rc
