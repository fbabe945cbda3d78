#include "raster/plan/textures/texture_plan.h"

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

// Table 3.20, in the order of TextureFormat.
constexpr auto format_swizzles = [] {
  using enum Swizzle;
  return std::array<Swizzles, 6>{{unswizzled,
                                  {red, green, blue, one},
                                  {red, red, red, one},
                                  {red, red, red, alpha},
                                  {zero, zero, zero, alpha},
                                  {red, red, red, red}}};
}();

Swizzles swizzles_of(const Texture& texture) {
  Swizzles stored = unswizzled;
  for (int c = layout_of(texture.texels->format).channels; c < 4; ++c) {
    stored[c] = texture.is_depth() ? Swizzle::red : c == 3 ? Swizzle::one : Swizzle::zero;
  }
  return composed(composed(stored, format_swizzles[static_cast<int>(texture.format)]),
                  texture.swizzles);
}

bool gains_from_store(const TexturePlan& plan) {
  const Texels& texels = *plan.texels;
  const bool is_nearest = plan.sampler.min_filter == MinFilter::nearest &&
                          plan.sampler.mag_filter == MagFilter::nearest;
  if (plan.target >= TextureTarget::buffer || texels.border.x > 0) return false;
  if (!texels.has_only_images() && !texels.is_target()) return false;
  if (texels.format == BufferFormat::rgba8)
    return !texels.is_target() || !is_nearest || plan.is_srgb;
  // A rim would be decoded too, but a border colour is linear already.
  return texels.format == BufferFormat::srgb8_alpha8 && !is_nearest &&
         rim_of(plan).border == Rgba8(0);
}

SliceView view_of(const Texels::Slice& slice, BufferPool& pool) {
  if (const auto* target = std::get_if<TexelsHandle>(&slice)) {
    const Buffer& buffer = pool.to_sample(*target);
    return {buffer.words(0), buffer.size, &buffer};
  }
  if (const auto* packed = std::get_if<std::shared_ptr<const PackedImage>>(&slice)) {
    return {(*packed)->words.data(), (*packed)->size};
  }
  const Image& image = *std::get<std::shared_ptr<const Image>>(slice);
  return {reinterpret_cast<const std::uint32_t*>(image.pixels.data()), image.size()};
}

std::vector<SliceView> views_of(const Texels& texels, BufferPool& pool) {
  std::vector<SliceView> views(static_cast<std::size_t>(texels.level_count()) *
                               texels.layer_count());
  for (int level = 0; level < texels.level_count(); ++level) {
    std::ranges::transform(texels.levels[level], views.begin() + level * texels.layer_count(),
                           [&](const Texels::Slice& slice) { return view_of(slice, pool); });
  }
  return views;
}

DepthTexels depth_texels_of(const Buffer& buffer, float border) {
  return {.words = buffer.words(0),
          .tile_flags = buffer.tile_flags(),
          .clear_depth = std::bit_cast<float>(buffer.clear_word()),
          .border_depth = std::clamp(border, 0.0F, 1.0F) * max_depth,
          .tiles_across = buffer.tiles().x,
          .is_float = buffer.format == BufferFormat::depth32f};
}

}  // namespace

TexturePlan plan_texture(const Texture& texture, float lod_bias, BufferPool& buffers,
                         bool is_srgb) {
  using enum TextureTarget;
  TexturePlan plan{.source = &texture,
                   .sampler = texture.sampler,
                   .target = texture.target,
                   .format = texture.format,
                   .size = texture.size(),
                   .is_cube_map = texture.is_cube_map(),
                   .is_volume = texture.target == texture_3d,
                   .is_srgb = (is_srgb && texture.texels->format == BufferFormat::rgba8) ||
                              texture.texels->format == BufferFormat::srgb8_alpha8,
                   .lod_bias = lod_bias + texture.lod_bias,
                   .texels = texture.texels.get(),
                   .swizzles = swizzles_of(texture),
                   .is_swizzled = texture.swizzles != unswizzled};
  plan.layers = plan.slice_count(0) - 2 * plan.texels->border.z;
  if (plan.is_cube_map) plan.sampler.wrap.fill(Wrap::clamp_to_edge);
  if (plan.target == texture_1d || plan.target == array_1d) plan.sampler.wrap[1] = Wrap::repeat;
  if (plan.texels->format == BufferFormat::rgba8) {  // as a store's rim has it
    plan.sampler.border = vec4(to_rgba8(plan.sampler.border)) / 255.0F;
  }

  const bool has_store = gains_from_store(plan);
  if (has_store && plan.texels->is_target() && uses_mipmaps(plan.sampler.min_filter)) {
    plan.texels = &buffers.with_mipmaps(texture, is_srgb);
  }
  plan.slices = plan.texels->is_target() ? std::vector{view_of(texture.texels, buffers)}
                                         : views_of(*plan.texels, buffers);
  plan.has_buffers = std::ranges::any_of(
      plan.slices, [](const SliceView& slice) { return slice.buffer != nullptr; });
  if (has_store) {
    plan.store = plan.texels->is_target()
                     ? buffers.store_of(texture, rim_of(plan))
                     : plan.texels->layouts.get<TexelStore>(*plan.texels, rim_of(plan));
  }
  if (texture.is_depth() && plan.texels->is_target() && plan.texels->samples == 1) {
    plan.depth = depth_texels_of(*plan.slices[0].buffer, plan.sampler.border.r);
  }
  plan.last_level = uses_mipmaps(plan.sampler.min_filter) ? plan.level_count() - 1 : 0;
  return plan;
}

}  // namespace rc::raster
