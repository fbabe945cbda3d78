// A light's shadow map, fitted to the objects of one frame.
#pragma once

#include <optional>
#include <span>

#include "frame/render_pass.h"
#include "scenes/lights/world_light.h"
#include "scenes/objects/object.h"

namespace rc {

struct ShadowMap {
  RenderPass pass;
  dmat4 world_to_map{1};
  double normal_offset = 0;  // in the scene's lengths, where q is 1
  Shadow lookup;             // without the two above, which depend on the view

  Shadow seen_from(const View& view) const;
};

// The depth texture for a light's shadow, in a picture of this size. It serves every frame.
TextureHandle make_shadow_texture(const ShadowSettings& settings, ivec2 picture);

// Empty if nothing can cast a shadow. Of `world`, only the time and the size matter. `label` starts
// the labels of its draws.
std::optional<ShadowMap> draw_shadow_map(const WorldLight& light, const TextureHandle& texture,
                                         std::span<const PosedObject> objects, const View& world,
                                         const std::string& label);

}  // namespace rc
