#include "raster/simd/textures/float_filtering.h"

#include <algorithm>
#include <bit>

#include "raster/plan/cube_map.h"
#include "raster/simd/comparison.h"
#include "raster/simd/textures/level_of_detail.h"
#include "raster/simd/textures/slice_reader.h"
#include "raster/simd/textures/taps.h"

RC_SIMD_BEGIN
namespace {

RC_INLINE bool any_of(Mask mask) { return bits_of(mask) != 0; }
RC_INLINE Mask everywhere(bool condition) { return mask_of(condition ? ~0U : 0); }

RC_INLINE void store_swizzled(const TexturePlan& texture, const Texel& texel, Register& out,
                              int i) {
  const Float one = texture.layout().is_integer() ? as<Float>(Int(1)) : 1.0F;
  for (int c = 0; c < 4; ++c) {
    const Swizzle from = texture.swizzles[c];
    store(from == Swizzle::one    ? one
          : from == Swizzle::zero ? 0.0F
                                  : texel[static_cast<int>(from)],
          out[c], i);
  }
}

// Filters a vector of lookups at a time.
class FloatFilter {
 public:
  explicit FloatFilter(const Lookup& lookup)
      : lookup_(lookup),
        texture_(lookup.texture),
        reader_(texture_),
        channels_(texture_.layout().channels),
        is_depth_(texture_.layout().aspect == Aspect::depth),
        is_float_(texture_.layout().is_float()),
        is_seamless_(texture_.is_cube_map && texture_.sampler.seamless) {
    for (int c = 0; c < 4; ++c) {
      border_[c] =
          texture_.layout().is_integer()
              ? as<Float>(Int(static_cast<std::int32_t>(texture_.sampler.integer_border[c])))
              : texture_.sampler.border[c];
    }
    if (is_depth_) border_[0] = to_depth(border_[0]);
  }

  // Sections 3.8.11 and 3.8.12.
  Texel filter(const Vec3& at, Int lod, int i) {
    using enum MinFilter;
    const Sampler& sampler = texture_.sampler;
    const Mask is_minified = lod > 0;
    at_ = at;
    is_linear_ = (is_minified & everywhere(filters_linearly(sampler.min_filter))) |
                 and_not(everywhere(sampler.mag_filter == MagFilter::linear), is_minified);
    if (lookup_.reference != nullptr) reference_ = to_depth(load(*lookup_.reference, i));
    if (texture_.last_level == 0) return in_level(0, everywhere(true));

    const bool mixes_levels =
        sampler.min_filter == nearest_mipmap_linear || sampler.min_filter == linear_mipmap_linear;
    lod = min(max(lod, 0) + (mixes_levels ? 0 : lod_one / 2), texture_.last_level * lod_one);
    Texel texel = in_levels(lod >> lod_bits, everywhere(true));
    const Float share = to_float(lod & (lod_one - 1)) * (1.0F / lod_one);
    if (mixes_levels && any_of(share > 0.0F)) {
      mix_in(texel, in_levels((lod >> lod_bits) + 1, share > 0.0F), share);
    }
    return texel;
  }

  // Where there is nothing to mix, integers keep their bits, and infinities stay so.
  RC_INLINE void mix_in(Texel& texel, const Texel& other, Float share) const {
    for (int c = 0; c < channels_; ++c) {
      texel[c] = select(and_not(share > 0.0F, texel[c] == other[c]),
                        texel[c] + (other[c] - texel[c]) * share, texel[c]);
    }
  }

 private:
  // As a buffer would hold it, so that equal depths compare as equal.
  RC_INLINE Float to_depth(Float depth) const {
    return is_float_ ? max(depth, -1e30F) * float{max_depth}
                     : floor(clamp(depth, 0.0F, 1.0F) * float{max_depth});
  }

  // Section 3.8.17.
  RC_INLINE Texel compared(Texel texel) const {
    if (!is_depth_) return texel;
    texel[0] = lookup_.reference != nullptr
                   ? or_zero(compare(*texture_.sampler.compare, reference_, texel[0]), 1.0F)
                   : texel[0] / float{max_depth};
    return texel;
  }

  RC_INLINE void replace_where(Mask mask, Texel& texel, const Texel& other) const {
    for (int c = 0; c < channels_; ++c) texel[c] = select(mask, other[c], texel[c]);
  }

  Texel in_levels(Int levels, Mask wanted) {
    Texel texel = border_;
    for_each_distinct(levels, wanted, [&](int level, Mask has_it) RC_LAMBDA {
      replace_where(has_it, texel, in_level(level, has_it));
    });
    return texel;
  }

  Texel in_level(int level, Mask wanted) {
    if (!texture_.is_volume) {
      return texture_.layers == 1 ? in_slice(level, 0)
                                  : in_slices(level, round_to_int(at_.z), wanted);
    }
    const int border = texture_.texels->border.z;
    const TextureAxis axis{texture_.sampler.wrap_r, texture_.slice_count(level) - 2 * border,
                           border};
    const Taps z = axis.around(axis.to_texels(at_.z, lookup_.offset.z), is_linear_);
    const auto in_tap = [&](const Tap& tap, Mask needed) RC_LAMBDA {
      if (reaches_border(axis.mode)) needed = and_not(needed, tap.is_outside());
      return in_slices(level, tap.index + border, needed);
    };
    Texel texel = in_tap(z.first, wanted);
    mix_in(texel, in_tap(z.second, wanted & (z.share > 0.0F)), z.share);
    return texel;
  }

  // The other lanes get the border colour.
  Texel in_slices(int level, Int layers, Mask wanted) {
    Texel texel = compared(border_);
    for_each_distinct(layers, wanted, [&](int layer, Mask has_it) RC_LAMBDA {
      replace_where(has_it, texel, in_slice(level, layer));
    });
    return texel;
  }

  RC_INLINE Taps taps(int index, Float coordinate) const {
    const TextureAxis axis{texture_.sampler.wrap[index], reader_.size(index),
                           texture_.texels->border[index]};
    const int offset = lookup_.offset[index];
    return axis.around(lookup_.counts_texels ? coordinate + static_cast<float>(offset)
                                             : axis.to_texels(coordinate, offset),
                       is_linear_);
  }

  Texel in_slice(int level, int layer) {
    reader_.go_to(level, layer);
    const Taps x = taps(0, at_.x), y = taps(1, at_.y);
    const auto row = [&](const Tap& v) RC_LAMBDA {
      Texel texel = texel_at(level, layer, x.first, v);
      if (any_of(x.share > 0.0F)) mix_in(texel, texel_at(level, layer, x.second, v), x.share);
      return texel;
    };
    Texel texel = row(y.first);
    if (any_of(y.share > 0.0F)) mix_in(texel, row(y.second), y.share);
    return texel;
  }

  RC_INLINE Texel read(Int x, Int y) const {
    return compared(reader_.read(reader_.line<0>(x), reader_.line<1>(y)));
  }

  Texel texel_at(int level, int layer, const Tap& x, const Tap& y) {
    Texel texel = read(x.index, y.index);
    if (!any_of(x.is_outside() | y.is_outside())) return texel;
    if (is_seamless_) return joined(level, layer, x, y, texel);
    const auto& modes = texture_.sampler.wrap;
    replace_where((x.is_outside() & everywhere(reaches_border(modes[0]))) |
                      (y.is_outside() & everywhere(reaches_border(modes[1]))),
                  texel, compared(border_));
    return texel;
  }

  // Section 3.8.10: past an edge lies another face, and at a corner the mean of three texels.
  Texel joined(int level, int face, const Tap& x, const Tap& y, Texel own) {
    const int side = reader_.size(0);
    std::array<Texel, 2> across{own, own};
    for (int edge = 0; edge < 4; ++edge) {
      const int axis = edge / 2;
      const Tap& tap = axis == 0 ? x : y;
      const Mask is_past = edge % 2 == 0 ? tap.is_before : tap.is_beyond;
      if (!any_of(is_past)) continue;
      ivec2 at(edge % 2 == 0 ? -1 : side);
      at[1 - axis] = 0;
      const CubeTexel first = across_edge({face, at}, side);
      at[1 - axis] = std::min(1, side - 1);
      const ivec2 step = across_edge({face, at}, side).at - first.at;
      const Int along = axis == 0 ? y.index : x.index;
      reader_.go_to(level, first.face);
      replace_where(is_past, across[axis],
                    read(along * step.x + first.at.x, along * step.y + first.at.y));
    }
    reader_.go_to(level, face);
    for (int c = 0; c < channels_; ++c) {
      own[c] =
          select(x.is_outside() & y.is_outside(), (own[c] + across[0][c] + across[1][c]) / 3.0F,
                 select(x.is_outside(), across[0][c], across[1][c]));
    }
    return own;
  }

  const Lookup& lookup_;
  const TexturePlan& texture_;
  SliceReader reader_;
  int channels_;
  bool is_depth_, is_float_, is_seamless_;
  Texel border_;

  Vec3 at_;
  Float reference_ = 0.0F;
  Mask is_linear_;
};

}  // namespace

void filter_floats(const Lookup& lookup, const Register* lod, const Register* footprint,
                   Register& out) {
  FloatFilter filter(lookup);
  for (int i = 0; i < lookup.count; i += lanes) {
    const Vec3 at = load_vec3(lookup.coordinates, i);
    const Int level = lod != nullptr ? load<Int>((*lod)[0], i) : 0;
    if (footprint == nullptr) {
      store_swizzled(lookup.texture, filter.filter(at, level, i), out, i);
      continue;
    }
    const Vec3 side = load_vec3(*footprint, i);
    const auto tap = [&](int k) RC_LAMBDA {
      const Float offset = (k + 0.5F) / side.z - 0.5F;
      return filter.filter({at.x + side.x * offset, at.y + side.y * offset, at.z}, level, i);
    };
    Texel mean = tap(0);
    for (int k = 1; any_of(side.z > to_float(k)); ++k) {
      filter.mix_in(mean, tap(k), or_zero(side.z > to_float(k), 1.0F / (k + 1)));
    }
    store_swizzled(lookup.texture, mean, out, i);
  }
}

void fetch_texels(const Lookup& lookup, const Plane* levels, Register& out) {
  const TexturePlan& texture = lookup.texture;
  const FormatLayout& layout = texture.layout();
  const bool is_multisample = texture.target >= TextureTarget::multisample;
  const int border = texture.texels->border.z;
  const auto is_within = [](Int index, int size)
                             RC_LAMBDA { return (index > -1) & (index < size); };
  SliceReader reader(texture);
  for (int i = 0; i < lookup.count; i += lanes) {
    const Int x = load<Int>(lookup.coordinates[0], i) + lookup.offset.x;
    const Int y = load<Int>(lookup.coordinates[1], i) + lookup.offset.y;
    const Int z = load<Int>(lookup.coordinates[2], i) + lookup.offset.z;
    const Int chosen = levels != nullptr ? load<Int>(*levels, i) : 0;
    const Int sample = min(max(chosen, 0), texture.texels->samples - 1);
    const Int wanted_level = is_multisample ? 0 : chosen;
    Texel texel{0.0F, 0.0F, 0.0F, 0.0F};
    const auto read_level = [&](int level, Mask in_level) RC_LAMBDA {
      in_level = in_level & is_within(z, texture.slice_count(level) - 2 * border);
      for_each_distinct(z, in_level, [&](int layer, Mask is_there) RC_LAMBDA {
        reader.go_to(level, layer + border);
        is_there = is_there & is_within(x, reader.size(0)) & is_within(y, reader.size(1));
        const Texel found = reader.read(reader.line<0>(select(is_there, x, 0)),
                                        reader.line<1>(select(is_there, y, 0)), sample);
        for (int c = 0; c < layout.channels; ++c) texel[c] = select(is_there, found[c], texel[c]);
      });
    };
    for_each_distinct(wanted_level, is_within(wanted_level, texture.level_count()), read_level);
    if (layout.aspect == Aspect::depth) texel[0] = texel[0] / float{max_depth};
    store_swizzled(texture, texel, out, i);
  }
}

RC_SIMD_END
