#include "raster/simd/textures/float_filtering.h"

#include "raster/simd/textures/taps.h"
#include "raster/simd/textures/texel_reading.h"
#include "raster/simd/textures/texel_sum.h"

RC_SIMD_BEGIN
namespace {

void store_swizzled(const TexturePlan& texture, const Register& channels, int count,
                    Register& out) {
  const Float one = texture.layout().is_integer() ? as<Float>(Int(1)) : 1.0F;
  for (int c = 0; c < 4; ++c) {
    const Swizzle from = texture.swizzles[c];
    if (from > Swizzle::alpha) {
      compute_plane(out[c], count,
                    [&](int) RC_LAMBDA { return from == Swizzle::one ? one : 0.0F; });
    } else {
      compute_plane(out[c], count,
                    [&](int i) RC_LAMBDA { return load(channels[static_cast<int>(from)], i); });
    }
  }
}

}  // namespace

void filter_floats(const Lookup& lookup, const Register* lod, const Register* footprint,
                   Register& out) {
  const int count = lookup.count;
  TexelSum sum(lookup, lod);
  Plane weights;
  if (footprint == nullptr) {
    compute_plane(weights, count, [](int) RC_LAMBDA { return Float(1.0F); });
    sum.add(lookup, weights);
  } else {
    for_each_lookup_along(lookup, *footprint, [&](const Lookup& moved, int k) RC_LAMBDA {
      compute_plane(weights, count, [&](int i) RC_LAMBDA {
        const Float taps = load((*footprint)[2], i);
        return or_zero(taps > to_float(k), 1.0F / taps);
      });
      sum.add(moved, weights);
    });
  }
  store_swizzled(lookup.texture, sum.channels(), count, out);
}

void fetch_texels(const Lookup& lookup, const Plane* levels, Register& out) {
  const TexturePlan& texture = lookup.texture;
  const int count = lookup.count, places = texture.slice_count(0),
            last_level = texture.level_count() - 1;
  const bool is_multisample = texture.target >= TextureTarget::multisample;
  const glm::ivec3 first_size(texture.size, texture.layers);
  Register at;  // x, y, the slice and the sample
  Plane is_there;
  for (int i = 0; i < count; i += lanes) {
    const Int chosen = levels != nullptr ? load<Int>(*levels, i) : 0;
    const Int level = min(max(chosen, 0), last_level);
    Mask is_inside = (is_multisample ? level : chosen) == level;
    for (int axis = 0; axis < 3; ++axis) {
      const Int index = load<Int>(lookup.coordinates[axis], i) + lookup.offset[axis];
      // A buffer may have more texels than a float can count.
      const Int size =
          last_level == 0 ? first_size[axis] : round_to_int(size_along(texture, axis, level));
      const Int inside = min(max(index, 0), size - 1);
      is_inside = is_inside & (index == inside);
      store(inside + texture.texels->border[axis] + (axis == 2 ? level * places : 0), at[axis], i);
    }
    store(min(max(chosen, 0), texture.texels->samples - 1), at[3], i);
    store(or_zero(is_inside, 1.0F), is_there, i);
  }
  Register texels;
  read_texels(texture, {at[2], at[0], at[1], &at[3]}, count, texels);
  for (int c = 0; c < texture.layout().channels; ++c) {
    const bool is_depth = texture.layout().aspect == Aspect::depth;
    compute_plane(texels[c], count, [&](int i) RC_LAMBDA {
      const Float value = or_zero(load(is_there, i) > 0.0F, load(texels[c], i));
      return is_depth ? value / float{max_depth} : value;
    });
  }
  store_swizzled(texture, texels, count, out);
}

RC_SIMD_END
