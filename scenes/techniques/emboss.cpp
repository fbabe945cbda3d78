// Emboss bump mapping: lit base * (1 + H(uv) - H(uv + offset)). The offset leans toward the light.
//
// GL cannot hold a negative colour, so the relief is built at half its size, as H/2 plus (1 - H)/2
// at the offset, and doubled when it meets the base.
#include "scenes/techniques/surface.h"

namespace rc {
namespace {

struct Relief {
  EmbossMaps maps;

  explicit Relief(Surface& surface) : maps(surface.emboss_maps()) { surface.require_light(); }

  TextureUnit half() const { return {.texture = maps.half, .env = TextureEnv::replace}; }

  TextureUnit shifted_inverse(const Shot& shot, TextureEnv env) const {
    const std::vector<vec3> toward_light = shot.light_in_tangent_space();
    std::vector<vec2> uvs = shot.mesh().uvs;
    for (std::size_t i = 0; i < uvs.size(); ++i) {
      uvs[i] += shot.finish.emboss * vec2(toward_light[i]);
    }
    return {.texture = maps.inverted_half,
            .uvs = std::make_shared<const std::vector<vec2>>(std::move(uvs)),
            .env = env};
  }
};

// src * dst + dst * src doubles the product.
void add_doubled_base(const Shot& shot, const TextureHandle& base) {
  shot.add_blended(shot.lambert({modulating(base)}), BlendFactor::dst_color,
                   BlendFactor::src_color);
}

}  // namespace

Painter prepare_emboss(Surface& surface) {
  const Relief relief(surface);
  return [relief, base = surface.base_map()](const Shot& shot) {
    shot.add(shot.unlit({relief.half(), relief.shifted_inverse(shot, TextureEnv::add)}));
    add_doubled_base(shot, base);
  };
}

Painter prepare_emboss_3pass(Surface& surface) {
  const Relief relief(surface);
  return [relief, base = surface.base_map()](const Shot& shot) {
    shot.add(shot.unlit({relief.half()}));
    shot.add_blended(shot.unlit({relief.shifted_inverse(shot, TextureEnv::replace)}),
                     BlendFactor::one, BlendFactor::one);
    add_doubled_base(shot, base);
  };
}

Painter prepare_emboss_1pass(Surface& surface) {
  const Relief relief(surface);
  return [relief, base = surface.base_map()](const Shot& shot) {
    // GL skips a unit that has no texture, so this one holds a texture that it doesn't read.
    const TextureUnit lit = combining(relief.maps.half, CombineFunc::modulate,
                                      CombineSource::previous, CombineSource::primary_color);
    TextureUnit times_base{.texture = base, .env = TextureEnv::combine};
    if (base && base->format() == TextureFormat::alpha) {  // it has no colour to multiply by
      times_base.rgb = {.combine = CombineFunc::replace, .sources = {CombineSource::previous}};
    }
    FixedFunction shading = shot.lambert(
        {relief.half(), relief.shifted_inverse(shot, TextureEnv::add), lit, times_base});
    shading.units.back().rgb.scale = 2;
    shot.add(std::move(shading));
  };
}

Painter prepare_emboss_only(Surface& surface) {
  return [relief = Relief(surface), alpha = surface.base_alpha()](const Shot& shot) {
    shot.add(shot.unlit({relief.half(), relief.shifted_inverse(shot, TextureEnv::add), alpha}));
  };
}

}  // namespace rc
