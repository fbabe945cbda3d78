#include "raster/simd/textures/sampling.h"

#include "raster/simd/textures/depth_sampler.h"

RC_SIMD_BEGIN
namespace {

// Lookups in a map of more texels miss the caches, and a gather waits for one miss after another.
constexpr int cached_texels = 1 << 20;

// Starts to load the texels nearest to a vector of lookups.
RC_INLINE void prefetch_depths(const TexturePlan& texture, const Coordinates& coordinates, int i) {
  const vec2 size = texture.size;
  const auto texel = [&](int axis) RC_LAMBDA {
    return truncate_to_int(clamp(load(coordinates[axis], i) * size[axis], 0.0F, size[axis] - 1));
  };
  LaneInts words;
  store(texel_line<0>(0, texel(0)).word +
            texel_line<1>(texture.depth.tiles_across, texture.size.y - 1 - texel(1)).word,
        words.data());
  for (const int word : words) prefetch(texture.depth.words, word);
}

}  // namespace

void sample_depth(const TexturePlan& texture, const Coordinates& coordinates, const Register* lod,
                  int count, Register& out) {
  const Reach reach = find_reach(texture, coordinates, count, 1);
  const DepthSampler sampler(texture, reach);
  const Mask magnifies_linearly =
      mask_of(texture.sampler.mag_filter == MagFilter::linear ? ~0U : 0);
  const Mask minifies_linearly = mask_of(filters_linearly(texture.sampler.min_filter) ? ~0U : 0);
  const float grey = texture.format == TextureFormat::alpha ? 0 : 1;
  const Color most = to_color({grey, grey, grey}, 1.0F);
  const Pair least_ga = to_fixed_pair(0.0F, texture.is_opaque() ? 1.0F : 0.0F);
  const auto write = [&](Float value, int i) RC_LAMBDA {
    const Pair twice = to_fixed_twice(value);
    store(Color{twice & most.rb, (twice & most.ga) | least_ga}, out, i);
  };
  if (reach == Reach::clear) {
    const Float depth = texture.depth.clear_depth;
    for (int i = 0; i < count; i += lanes) {
      write(sampler.value_of(depth, sampler.reference(load(coordinates[2], i))), i);
    }
    return;
  }
  const int ahead = texture.size.x * texture.size.y > cached_texels ? block_pixels : count;
  for (int i = 0; i < count; i += lanes) {
    if (i + ahead < count) prefetch_depths(texture, coordinates, i + ahead);
    const Mask is_minified = lod != nullptr ? load<Int>((*lod)[0], i) > 0 : mask_of(0);
    const Mask is_linear =
        (is_minified & minifies_linearly) | ((!is_minified) & magnifies_linearly);
    write(sampler.filter(sampler.around<0>(load(coordinates[0], i), is_linear),
                         sampler.around<1>(load(coordinates[1], i), is_linear),
                         sampler.reference(load(coordinates[2], i))),
          i);
  }
}

RC_SIMD_END
