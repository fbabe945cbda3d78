// Emboss bump mapping: lit base * (1 + H(uv) - H(uv + offset)). The offset leans toward the light.
//
// GL cannot hold a negative colour, so the relief is built at half its size, as H/2 plus (1 - H)/2
// at the offset, and doubled when it meets the base.
#include "scenes/techniques/part_resources.h"

namespace rc {
namespace {

constexpr int shifted_uv_set = 1;

struct Relief {
  EmbossMaps maps;

  explicit Relief(PartResources& resources) : maps(resources.emboss_maps()) {
    resources.require_light();
  }

  TextureUnit half() const { return {.texture = maps.half, .env = TextureEnv::replace}; }

  // Its pass needs shift_toward_light().
  TextureUnit shifted_inverse(TextureEnv env) const {
    return {.texture = maps.inverted_half, .uv_set = shifted_uv_set, .env = env};
  }
};

void shift_toward_light(const Instance& instance, TechniquePass& pass) {
  const std::vector<vec3> toward_light = instance.light_in_tangent_space();
  std::vector<vec2> uvs = instance.mesh->uvs;
  for (std::size_t i = 0; i < uvs.size(); ++i) {
    uvs[i] += instance.factors.emboss * vec2(toward_light[i]);
  }
  Primitives& primitives = pass.own_primitives();
  primitives.attributes[attribute::texcoord + shifted_uv_set] = primitives.own(std::move(uvs));
}

// src * dst + dst * src doubles the product.
void add_doubled_base(Instance& instance, const TextureHandle& base) {
  instance.add_blended(instance.lambert({modulating(base)}), BlendFactor::dst_color,
                       BlendFactor::src_color);
}

}  // namespace

Effect prepare_emboss(PartResources& resources) {
  const Relief relief(resources);
  return [relief, base = resources.base_map()](Instance& instance) {
    shift_toward_light(
        instance,
        instance.add(instance.unlit({relief.half(), relief.shifted_inverse(TextureEnv::add)})));
    add_doubled_base(instance, base);
  };
}

Effect prepare_emboss_3pass(PartResources& resources) {
  const Relief relief(resources);
  return [relief, base = resources.base_map()](Instance& instance) {
    instance.add(instance.unlit({relief.half()}));
    shift_toward_light(instance, instance.add_blended(
                                     instance.unlit({relief.shifted_inverse(TextureEnv::replace)}),
                                     BlendFactor::one, BlendFactor::one));
    add_doubled_base(instance, base);
  };
}

Effect prepare_emboss_1pass(PartResources& resources) {
  const Relief relief(resources);
  return [relief, base = resources.base_map()](Instance& instance) {
    // GL skips a unit that has no texture, so this one holds a texture that it doesn't read.
    const TextureUnit lit = combining(relief.maps.half, CombineFunc::modulate,
                                      CombineSource::previous, CombineSource::primary_color);
    TextureUnit times_base{.texture = base, .env = TextureEnv::combine};
    if (base && base->format == TextureFormat::alpha) {  // it has no colour to multiply by
      times_base.rgb = {.combine = CombineFunc::replace, .sources = {CombineSource::previous}};
    }
    FixedFunction shading =
        instance.lambert({relief.half(), relief.shifted_inverse(TextureEnv::add), lit, times_base});
    shading.units.back().rgb.scale = 2;
    shift_toward_light(instance, instance.add(std::move(shading)));
  };
}

Effect prepare_emboss_only(PartResources& resources) {
  return [relief = Relief(resources), alpha = resources.base_alpha()](Instance& instance) {
    shift_toward_light(instance,
                       instance.add(instance.unlit(
                           {relief.half(), relief.shifted_inverse(TextureEnv::add), alpha})));
  };
}

}  // namespace rc
