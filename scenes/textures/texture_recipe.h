// An entry of a scene's `textures`, as it is written.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "frame/texture.h"
#include "models/assets.h"
#include "scenes/document/document.h"
#include "scenes/textures/patterns/pattern.h"
#include "scenes/textures/render_target.h"

namespace rc {

struct NamedFile {
  Node node;
  std::filesystem::path path;  // empty if the file is missing, and the rules allow that
};

struct TextureRecipe : Sampler {
  std::optional<NamedFile> file;
  const Pattern* pattern = nullptr;
  std::vector<NamedFile> faces;
  std::optional<RenderTarget> render;
  std::optional<ivec2> size;
  std::optional<NamedFile> alpha_file;
  vec4 scale{1};
  vec4 bias{0};
  std::optional<TextureFormat> format;

  bool is_missing() const;  // a file of its colours is, so its pictures are white
  bool is_cube_map() const { return pattern != nullptr ? pattern->faces == 6 : !faces.empty(); }
};

TextureRecipe read_recipe(std::string_view name, const Node& node, const AssetRules& rules);

}  // namespace rc
