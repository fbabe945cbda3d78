#pragma once

#include <span>
#include <vector>

#include "scenes/scene_data.h"
#include "scenes/textures/render_target.h"

namespace rc {

// The targets that the scene's objects show, or its overlays do, each after those that it needs.
// Throws an InputError that names one that needs itself.
std::vector<TargetView> read_target_views(std::span<const RenderTarget> targets,
                                          const std::vector<std::size_t>& of_overlays,
                                          const Scene::Data& scene, Assets& assets);

}  // namespace rc
