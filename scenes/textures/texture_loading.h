// From a recipe to the pictures or the texture that it stands for.
#pragma once

#include <vector>

#include "scenes/textures/texture_recipe.h"

namespace rc {

// Of a recipe that is not rendered.
std::vector<DecodedImage> load_pictures(const TextureRecipe& recipe, Assets& assets);

// Of one that is.
TextureHandle rendered_texture(const TextureRecipe& recipe);

}  // namespace rc
