#include "scenes/textures/texture_library.h"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "base/spelling.h"
#include "scenes/textures/texture_loading.h"

namespace rc {

void TextureLibrary::define(const Node& section) {
  for (const auto& [name, node] : section.members()) {
    const TextureRecipe recipe = read_recipe(name, node, assets_.rules());
    if (recipe.is_missing()) missing_.insert(name);
    if (recipe.render) {
      target_indices_[name] = targets_.size();
      targets_.push_back(*recipe.render);
      named_.try_emplace(name, rendered_texture(recipe));
    } else {
      const auto load = [this, recipe] { return load_pictures(recipe, assets_); };
      named_.try_emplace(name, load, recipe, recipe.is_cube_map());
    }
  }
}

TextureSource& TextureLibrary::named(const Node& name) {
  const auto target = target_indices_.find(name.string());
  if (target != target_indices_.end()) named_targets_.push_back(target->second);
  const auto found = named_.find(name.string());
  if (found != named_.end()) return found->second;
  std::vector<std::string_view> names;
  names.reserve(named_.size());
  for (const auto& entry : named_) names.push_back(entry.first);
  name.fail(fmt::format("unknown texture {}; {}", in_quotes(name.string()),
                        names.empty()
                            ? R"(define it under "textures", as {"file": ...} or {"pattern": ...})"
                            : suggest(name.string(), names)));
}

TextureSource& TextureLibrary::named_2d(const Node& name) {
  TextureSource& source = named(name);
  if (source.is_cube_map())
    name.fail("names a cube map, which only a pass's units or a shader can use");
  if (source.is_rendered() && source.texture()->sampler.compare) {
    name.fail("names a texture that compares, which only a pass's units or a shader can use");
  }
  return source;
}

TextureSource& TextureLibrary::of_model(const ModelMap& map) {
  return shared_.try_emplace(key_of(map.image.get(), map.sampler), map.image, map.sampler)
      .first->second;
}

TextureHandle TextureLibrary::of_color(Rgba8 color) {
  TextureHandle& texture = colors_[std::bit_cast<std::uint32_t>(color)];
  if (!texture) texture = make_texture(Image(ivec2(1), color), TextureFormat::rgb);
  return texture;
}

TextureSource& TextureLibrary::of_pattern(std::string_view name, const Sampler& sampler) {
  const Pattern* pattern = &patterns()[choose(name, names_in(patterns()))];
  const auto load = [pattern] { return draw_pattern(*pattern, pattern->size); };
  return shared_.try_emplace(key_of(pattern, sampler), load, sampler).first->second;
}

}  // namespace rc
