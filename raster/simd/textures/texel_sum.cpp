#include "raster/simd/textures/texel_sum.h"

#include <bit>

#include "raster/plan/textures/cube_map.h"
#include "raster/simd/comparison.h"
#include "raster/simd/textures/level_of_detail.h"
#include "raster/simd/textures/texel_reading.h"

RC_SIMD_BEGIN

// Section 3.8.12.
TexelSum::TexelSum(const Lookup& lookup, const Register* lod)
    : texture_(lookup.texture),
      layout_(texture_.layout()),
      lod_(lod),
      count_(lookup.count),
      axes_(texture_.is_volume ? 3 : 2) {
  const float minifies = filters_linearly(texture_.sampler.min_filter) ? 1 : 0;
  const float magnifies = texture_.sampler.mag_filter == MagFilter::linear ? 1 : 0;
  has_linear_ = minifies + magnifies > 0;
  if (!has_linear_) return;
  compute_plane(is_linear_, count_, [&](int i) RC_LAMBDA {
    return lod != nullptr ? select(load<Int>((*lod)[0], i) > 0, Float(minifies), magnifies)
                          : magnifies;
  });
}

void TexelSum::add(const Lookup& lookup, const Plane& weights) {
  if (texture_.last_level == 0) return add_level(lookup, weights);
  const MinFilter filter = texture_.sampler.min_filter;
  const bool mixes_levels =
      filter == MinFilter::nearest_mipmap_linear || filter == MinFilter::linear_mipmap_linear;
  Plane finer, coarser;
  Int fractions = 0;
  for (int i = 0; i < count_; i += lanes) {
    const Int lod = min(max(load<Int>((*lod_)[0], i), 0) + (mixes_levels ? 0 : lod_one / 2),
                        texture_.last_level * lod_one);
    const Int fraction = lod & (mixes_levels ? lod_one - 1 : 0);
    store(lod >> lod_bits, levels_, i);
    store(load(weights, i) * in_levels(lod_one - fraction), finer, i);
    store(load(weights, i) * in_levels(fraction), coarser, i);
    fractions = fractions | fraction;
  }
  add_level(lookup, finer);
  if (bits_of(fractions > 0) == 0) return;
  compute_plane(levels_, count_, [&](int i) RC_LAMBDA {
    return min(load<Int>(levels_, i) + 1, texture_.last_level);
  });
  add_level(lookup, coarser);
}

void TexelSum::add_level(const Lookup& lookup, const Plane& weights) {
  Corner unused = 0;
  for (int axis = 0; axis < axes_; ++axis) {
    find_taps(lookup, axis, levels_, has_linear_ ? &is_linear_ : nullptr, taps_[axis]);
    if (!taps_[axis].has_shares) unused |= 1 << axis;
  }
  for (Corner corner = 0; corner < 1 << axes_; ++corner) {
    if ((corner & unused) == 0) add_corner(lookup, corner, weights);
  }
}

void TexelSum::add_corner(const Lookup& lookup, Corner corner, const Plane& level_weights) {
  const int count = count_;
  Plane weights, own_slices, joined_x, joined_y;
  const Plane *x = &taps_[0].index[corner & 1], *y = &taps_[1].index[corner >> 1 & 1];
  const Plane* slices = texture_.is_volume ? &taps_[2].index[corner >> 2] : &zero_plane;
  if (!texture_.is_volume && texture_.layers > 1) {
    compute_plane(own_slices, count,
                  [&](int i) RC_LAMBDA { return round_to_int(load(lookup.coordinates[2], i)); });
    slices = &own_slices;
  }
  const bool joins_faces = texture_.is_cube_map && texture_.sampler.seamless && has_linear_ &&
                           (taps_[0].has_overruns || taps_[1].has_overruns);
  if (terms_ > 0 || joins_faces) weigh(corner, weights);
  if (joins_faces) {
    join_faces(corner, own_slices, joined_x, joined_y, weights);
    x = &joined_x;
    y = &joined_y;
  }
  if (texture_.last_level > 0) {
    const int places = texture_.slice_count(0);
    compute_plane(own_slices, count, [&](int i) RC_LAMBDA {
      return load<Int>(levels_, i) * places + load<Int>(*slices, i);
    });
    slices = &own_slices;
  }

  Register other;
  Register& texels = terms_++ == 0 ? first_ : other;
  read_texels(texture_, {*slices, *x, *y}, count, texels);
  put_border(corner, texels);
  if (layout_.aspect == Aspect::depth) finish_depths(lookup.reference, texels[0]);
  if (terms_ == 1) return;

  const Register& before = terms_ == 2 ? first_ : sum_;
  const int channels = layout_.channels;
  for (int i = 0; i < count; i += lanes) {
    const Float weight = load(weights, i) * load(level_weights, i);
    for (int c = 0; c < channels; ++c) {
      const Float first = load(first_[c], i), texel = load(texels[c], i), sum = load(before[c], i);
      store(select(and_not(weight > 0.0F, texel == first), sum + (texel - first) * weight, sum),
            sum_[c], i);
    }
  }
}

void TexelSum::weigh(Corner corner, Plane& weights) const {
  compute_plane(weights, count_, [&](int i) RC_LAMBDA {
    Float weight = 1.0F;
    for (int axis = 0; axis < 3; ++axis) {
      if (!taps_[axis].has_shares) continue;
      const Float share = load(taps_[axis].share, i);
      weight = weight * ((corner >> axis & 1) != 0 ? share : 1.0F - share);
    }
    return weight;
  });
}

// Section 3.8.10. Past an edge lies another face. Only three texels meet at a corner, and they
// share the weight of the fourth.
void TexelSum::join_faces(Corner corner, Plane& faces, Plane& x, Plane& y, Plane& weights) const {
  const CubeEdge* edges = cube_edges().data();
  const int border = texture_.texels->border.x;
  for (int i = 0; i < count_; i += lanes) {
    const auto overrun = [&](int axis, int tap)
                             RC_LAMBDA { return load<Int>(taps_[axis].overrun[tap], i); };
    const auto weight_outside = [&](int axis) RC_LAMBDA {
      const Float share = load(taps_[axis].share, i);
      return select(overrun(axis, 0) == 0, or_zero(!(overrun(axis, 1) == 0), share), 1.0F - share);
    };
    const Int past_x = overrun(0, corner & 1), past_y = overrun(1, corner >> 1);
    const Mask is_in_x = past_x == 0, is_in_y = past_y == 0;
    const Float third = weight_outside(0) * weight_outside(1) / 3.0F;
    store(or_zero(is_in_x | is_in_y, load(weights, i) + third), weights, i);

    const Int face = load<Int>(faces, i);
    const Int own_x = load<Int>(taps_[0].index[corner & 1], i),
              own_y = load<Int>(taps_[1].index[corner >> 1], i);
    const Mask stays = is_in_x & is_in_y;
    store(own_x, x, i);
    store(own_y, y, i);
    if (bits_of(!stays) == 0) continue;
    const Int edge = 4 * face + select(is_in_x, Int(2), 0) +
                     select(select(is_in_x, past_y, past_x) > 0, Int(1), 0);
    const auto field = [&](const std::int32_t& of_first) RC_LAMBDA {
      return gather<Int>(&of_first, edge * static_cast<int>(sizeof(CubeEdge) / 4));
    };
    const Int along = select(is_in_x, own_x, own_y) - border;
    const Int last =
        round_to_int(size_along(texture_, 0, texture_.last_level > 0 ? load<Int>(levels_, i) : 0)) -
        1;
    store(select(stays, face, field(edges->face)), faces, i);
    store(
        select(stays, own_x, field(edges->x_first) * last + field(edges->x_step) * along + border),
        x, i);
    store(
        select(stays, own_y, field(edges->y_first) * last + field(edges->y_step) * along + border),
        y, i);
  }
}

void TexelSum::put_border(Corner corner, Register& texels) const {
  const Sampler& sampler = texture_.sampler;
  for (int axis = 0; axis < axes_; ++axis) {
    if (!taps_[axis].has_overruns || !reaches_border(wrap_along(texture_, axis))) continue;
    const Plane& overruns = taps_[axis].overrun[corner >> axis & 1];
    for (int c = 0; c < layout_.channels; ++c) {
      const Float given = layout_.is_integer() ? std::bit_cast<float>(sampler.integer_border[c])
                                               : sampler.border[c];
      const Float border = layout_.aspect == Aspect::depth ? to_depth(given) : given;
      compute_plane(texels[c], count_, [&](int i) RC_LAMBDA {
        return select(load<Int>(overruns, i) == 0, load(texels[c], i), border);
      });
    }
  }
}

// Section 3.8.17.
void TexelSum::finish_depths(const Plane* reference, Plane& depths) const {
  if (reference == nullptr) {
    return compute_plane(depths, count_,
                         [&](int i) RC_LAMBDA { return load(depths, i) / float{max_depth}; });
  }
  const CompareFunc func = *texture_.sampler.compare;
  compute_plane(depths, count_, [&](int i) RC_LAMBDA {
    return or_zero(compare(func, to_depth(load(*reference, i)), load(depths, i)), 1.0F);
  });
}

RC_SIMD_END
