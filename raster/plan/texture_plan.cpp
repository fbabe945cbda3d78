#include "raster/plan/texture_plan.h"

#include <algorithm>
#include <bit>

#include "raster/buffer_pool.h"
#include "raster/layout.h"

namespace rc::raster {
namespace {

// Modes that put the same texels there share a rim.
Rim rim_of(const TexturePlan& plan) {
  const auto kind_of = [](Wrap wrap) {
    if (wrap == Wrap::clamp) return Wrap::clamp_to_border;
    return wrap == Wrap::mirrored_repeat ? Wrap::clamp_to_edge : wrap;
  };
  const Sampler& sampler = plan.sampler;
  Rim rim{.wrap = {kind_of(sampler.wrap[0]), kind_of(sampler.wrap[1])},
          .is_seamless = plan.is_cube_map && sampler.seamless};
  if (plan.is_volume) rim.wrap_slices = kind_of(sampler.wrap_r);
  if (std::ranges::count(rim.wrap, Wrap::clamp_to_border) > 0 ||
      rim.wrap_slices == Wrap::clamp_to_border) {
    rim.border = apply_format(to_rgba8(sampler.border), plan.format);
  }
  return rim;
}

}  // namespace

TexturePlan plan_texture(const Texture& texture, float lod_bias, BufferPool& buffers) {
  TexturePlan plan{.source = &texture,
                   .sampler = texture.sampler,
                   .format = texture.format,
                   .size = texture.size(),
                   .is_cube_map = texture.is_cube_map(),
                   .is_volume = texture.target == TextureTarget::texture_3d,
                   .lod_bias = lod_bias};
  if (plan.is_cube_map) plan.sampler.wrap.fill(Wrap::clamp_to_edge);
  if (texture.target == TextureTarget::texture_1d) plan.sampler.wrap[1] = Wrap::repeat;
  if (texture.is_depth()) {
    const Buffer& buffer = buffers[texture.texels];
    plan.depth = {.words = buffer.words(0),
                  .tile_flags = buffer.tile_flags(),
                  .clear_depth = std::bit_cast<float>(buffer.clear_word()),
                  .border_depth = std::clamp(plan.sampler.border.r, 0.0F, 1.0F) * max_depth,
                  .tiles_across = buffer.tiles().x,
                  .is_float = buffer.format == BufferFormat::depth32f};
    return plan;
  }
  const TexelsHandle texels = buffers.texels_of(texture);
  plan.store = texels->layouts.get<TexelStore>(*texels, rim_of(plan));
  plan.texels = texels.get();
  if (texture.texels->is_target()) plan.store->prepare(*texels, 0);  // this copy may not last
  plan.last_level = uses_mipmaps(plan.sampler.min_filter) ? texels->level_count() - 1 : 0;
  return plan;
}

}  // namespace rc::raster
