#include "raster/simd/textures/float_filtering.h"

#include "raster/simd/textures/taps.h"
#include "raster/simd/textures/texel_reading.h"
#include "raster/simd/textures/texel_sum.h"

RC_SIMD_BEGIN
namespace {

void store_channels(const TexturePlan& texture, const Register& channels, int count,
                    const Channels& out) {
  const Float one = texture.layout().is_integer() ? as<Float>(Int(1)) : 1.0F;
  store_swizzled(texture.swizzles, one, count, out,
                 [&](int c, int i) RC_LAMBDA { return load(channels[c], i); });
}

// Whether all of a fetch's coordinates are those of texels of the first level, as they stand.
bool names_texels(const Lookup& lookup, const Plane& levels) {
  const TexturePlan& texture = lookup.texture;
  if (lookup.offset != glm::ivec3(0) || texture.texels->border.x > 0) return false;
  const glm::ivec4 last = glm::ivec4(texture.size, texture.layers, texture.texels->samples) - 1;
  Int signs = 0;
  for (int i = 0; i < lookup.count; i += lanes) {
    for (int axis = 0; axis < 4; ++axis) {
      const Int index = load<Int>(axis < 3 ? lookup.coordinates[axis] : levels, i);
      signs = signs | index | (last[axis] - index);
    }
  }
  return bits_of(signs < 0) == 0;
}

// Any others are moved to the nearest texel, whose channels are then made zeros.
void read_or_zero(const Lookup& lookup, const Plane& levels, Register& texels) {
  const TexturePlan& texture = lookup.texture;
  const int count = lookup.count, places = texture.slice_count(0),
            last_level = texture.level_count() - 1;
  const bool is_multisample = texture.target >= TextureTarget::multisample;
  const glm::ivec3 first_size(texture.size, texture.layers);
  Register at;  // x, y, the slice and the sample
  Plane is_there;
  for (int i = 0; i < count; i += lanes) {
    const Int chosen = load<Int>(levels, i);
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
    store(to_bits(is_inside), is_there, i);
  }
  read_texels(texture, {at[2], at[0], at[1], &at[3]}, count, texels);
  for (int c = 0; c < texture.layout().channels; ++c) {
    compute_plane(texels[c], count, [&](int i) RC_LAMBDA {
      return load<Int>(is_there, i) & load<Int>(texels[c], i);
    });
  }
}

}  // namespace

void filter_floats(const Lookup& lookup, const Register* lod, const Register* footprint,
                   const Channels& out) {
  const int count = lookup.count;
  TexelSum sum(lookup, lod);
  if (footprint == nullptr) {
    sum.add(lookup, one_plane);
  } else {
    for_each_lookup_along(lookup, *footprint, [&](const Lookup& moved, int k) RC_LAMBDA {
      Plane weights;
      compute_plane(weights, count, [&](int i) RC_LAMBDA {
        const Float taps = load((*footprint)[2], i);
        return or_zero(taps > to_float(k), 1.0F / taps);
      });
      sum.add(moved, weights);
    });
  }
  store_channels(lookup.texture, sum.channels(), count, out);
}

void fetch_texels(const Lookup& lookup, const Plane& levels, const Channels& out) {
  const TexturePlan& texture = lookup.texture;
  const Coordinates& at = lookup.coordinates;
  Register texels;
  if (names_texels(lookup, levels)) {
    read_texels(texture, {at[2], at[0], at[1], &levels}, lookup.count, texels);
  } else {
    read_or_zero(lookup, levels, texels);
  }
  if (texture.layout().aspect == Aspect::depth) {
    compute_plane(texels[0], lookup.count,
                  [&](int i) RC_LAMBDA { return load(texels[0], i) / float{max_depth}; });
  }
  store_channels(texture, texels, lookup.count, out);
}

RC_SIMD_END
