// Filtered lookups in a depth buffer (OpenGL 1.5, section 3.8.14).
#pragma once

#include "raster/simd/comparison.h"
#include "raster/simd/textures/depth_texels.h"
#include "raster/simd/textures/filtering.h"

RC_SIMD_BEGIN

class DepthSampler {
 public:
  struct Line : TexelLine {
    Mask is_border;
  };

  // The two texels around a coordinate, and the share of the second.
  struct LinePair {
    Line first, second;
    Float share;
  };

  DepthSampler(const TexturePlan& texture, Reach reach)
      : texels_(texture.depth),
        size_(texture.size),
        wrap_(texture.sampler.wrap),
        compare_(texture.sampler.compare),
        is_all_stored_(reach == Reach::stored) {}

  // In texels, from the centre of the first if the filter is linear.
  template <int axis>
  RC_INLINE Float position_of(Float coordinate, Mask is_linear) const {
    const auto size = static_cast<float>(size_[axis]);
    const Wrap mode = wrap_[axis];
    Float position = clamp(wrap(mode, coordinate) * size, -0.5F, size + 0.5F);
    if (mode == Wrap::clamp) position = select(is_linear, position, min(position, size - 0.5F));
    return position - select(is_linear, Float(0.5F), 0.0F);
  }

  template <int axis>
  RC_INLINE LinePair around(Float coordinate, Mask is_linear) const {
    const Float position = position_of<axis>(coordinate, is_linear);
    const Float whole = floor(position);
    const Int index = round_to_int(whole);
    return {line<axis>(index), line<axis>(index + 1), select(is_linear, position - whole, 0.0F)};
  }

  RC_INLINE Float reference(Float r) const {
    if (!compare_) return 0.0F;
    return (texels_.is_float ? max(r, -1e30F) : clamp(r, 0.0F, 1.0F)) * float{max_depth};
  }

  // These give values from 0 to 1.
  RC_INLINE Float value_of(Float depth, Float reference) const {
    if (!compare_) return depth * (1.0F / max_depth);
    return select(compare(*compare_, reference, depth), Float(1.0F), 0.0F);
  }

  RC_INLINE Float filter(const LinePair& x, const LinePair& y, Float reference) const {
    const int flag = is_all_stored_ ? 1 : common_flag(x, y);
    const Float nearest = texel(x.first, y.first, flag, reference);
    if (bits_of((x.share > 0.0F) | (y.share > 0.0F)) == 0) return nearest;
    const Float lower = nearest + (texel(x.second, y.first, flag, reference) - nearest) * x.share;
    const Float above = texel(x.first, y.second, flag, reference);
    const Float upper = above + (texel(x.second, y.second, flag, reference) - above) * x.share;
    return lower + (upper - lower) * y.share;
  }

 private:
  static constexpr int unknown = -1;

  template <int axis>
  RC_INLINE Line line(Int index) const {
    const int last = size_[axis] - 1;
    const Wrap mode = wrap_[axis];
    if (mode == Wrap::repeat) {
      index = select(index < 0, Int(last), select(index > last, Int(0), index));
    }
    const Int inside = min(max(index, 0), last);
    const bool has_border = mode == Wrap::clamp || mode == Wrap::clamp_to_border;
    return {texel_line<axis>(texels_.tiles_across, axis == 0 ? inside : last - inside),
            has_border ? !(inside == index) : mask_of(0)};
  }

  // Most lookups of a vector fall in one tile, whose flag is then read once.
  RC_INLINE int common_flag(const LinePair& x, const LinePair& y) const {
    const Int first_tile = x.first.tile + y.first.tile;
    const int tile = first_lane(first_tile);
    const Mask is_in_tile = (first_tile == tile) & (x.second.tile + y.second.tile == tile);
    return bits_of(!is_in_tile) == 0 ? texels_.tile_flags[tile] : unknown;
  }

  RC_INLINE Float texel(const Line& x, const Line& y, int flag, Float reference) const {
    const Mask is_clear =
        (flag == unknown ? gather<Int>(texels_.tile_flags, x.tile + y.tile) : Int(flag)) == 0;
    Float depth = texels_.clear_depth;
    if (bits_of(!is_clear) != 0) {
      depth = select(is_clear, depth,
                     gather<Float>(texels_.words, select(is_clear, Int(0), x.word + y.word)));
    }
    return value_of(select(x.is_border | y.is_border, texels_.border_depth, depth), reference);
  }

  DepthTexels texels_;
  ivec2 size_;
  std::array<Wrap, 2> wrap_;
  std::optional<CompareFunc> compare_;
  bool is_all_stored_;
};

RC_SIMD_END
