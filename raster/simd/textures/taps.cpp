#include "raster/simd/textures/taps.h"

#include "raster/simd/textures/filtering.h"

RC_SIMD_BEGIN
namespace {

// Rounding must not blur a lookup at a texel's centre, nor make it read three more.
constexpr float centre_slack = 1.0F / 1024;

template <bool may_be_linear>
RC_INLINE void find_taps_with(const Lookup& lookup, int axis, Wrap mode, const Plane& levels,
                              const Plane* is_linear, Taps& out) {
  const TexturePlan& texture = lookup.texture;
  const Plane& coordinates = lookup.coordinates[axis];
  const bool counts_texels = lookup.counts_texels, has_levels = texture.last_level > 0;
  const auto offset = static_cast<float>(lookup.offset[axis]);
  const float past = mode == Wrap::clamp_to_border ? 0.5F : 0;
  const int border = texture.texels->border[axis], reach = reaches_border(mode) ? border : 0;
  Float size = size_along(texture, axis, 0);
  Int overruns = 0, shares = 0;

  for (int i = 0, count = lookup.count; i < count; i += lanes) {
    if (has_levels) size = size_along(texture, axis, load<Int>(levels, i));
    const Int last = round_to_int(size) - 1;
    const auto set_tap = [&](int tap, Int index) RC_LAMBDA {
      if (may_be_linear && mode == Wrap::repeat) {
        return store(select(index < 0, last, select(index > last, 0, index)) + border,
                     out.index[tap], i);
      }
      const Int inside = min(max(index, -reach), last + reach);
      store(inside + border, out.index[tap], i);
      store(index - inside, out.overrun[tap], i);
      overruns = overruns | (index - inside);
    };
    const Float s = load(coordinates, i);
    const Float texels =
        counts_texels ? s + offset : wrap(mode, offset == 0 ? s : s + offset / size) * size;
    const Float u = clamp(texels, -past, size + past);
    const Float nearest = min(u, size + (2 * past - 0.5F));
    if constexpr (may_be_linear) {
      const Mask mixes = load(*is_linear, i) > 0.0F;
      const Float whole = floor(select(mixes, u - (0.5F - centre_slack), nearest));
      const Float share = u - 0.5F - whole;
      const Float kept = or_zero(mixes & (share > centre_slack), share);
      set_tap(0, round_to_int(whole));
      set_tap(1, round_to_int(whole) + 1);
      store(kept, out.share, i);
      shares = shares | as<Int>(kept);
    } else {
      set_tap(0, round_to_int(floor(nearest)));
    }
  }
  out.has_shares = bits_of(!(shares == 0)) != 0;
  out.has_overruns = bits_of(!(overruns == 0)) != 0;
}

// Without levels, a border or a linear filter, no tap can overrun.
RC_INLINE void find_nearest_inside(const Plane& coordinates, Wrap mode, float size, int count,
                                   Taps& out) {
  compute_plane(out.index[0], count, [&](int i) RC_LAMBDA {
    const Float texel = floor(clamp(wrap(mode, load(coordinates, i)) * size, 0.0F, size - 0.5F));
    return round_to_low_bits(texel) & 0x7F'FFFF;
  });
  out.has_shares = out.has_overruns = false;
}

}  // namespace

void find_taps(const Lookup& lookup, int axis, const Plane& levels, const Plane* is_linear,
               Taps& out) {
  const TexturePlan& texture = lookup.texture;
  const auto size = static_cast<float>(glm::ivec3(texture.size, texture.layers)[axis]);
  const bool is_plain = texture.last_level == 0 && texture.texels->border[axis] == 0 &&
                        lookup.offset[axis] == 0 && !lookup.counts_texels;
  const auto find = [&](Wrap wrapping) RC_LAMBDA {
    if (is_linear != nullptr)
      return find_taps_with<true>(lookup, axis, wrapping, levels, is_linear, out);
    if (is_plain && !reaches_border(wrapping))
      return find_nearest_inside(lookup.coordinates[axis], wrapping, size, lookup.count, out);
    find_taps_with<false>(lookup, axis, wrapping, levels, is_linear, out);
  };
  // As constants, so that the usual modes have no switch in their loops.
  const Wrap mode = wrap_along(texture, axis);
  if (mode == Wrap::repeat) return find(Wrap::repeat);
  if (mode == Wrap::clamp_to_edge) return find(Wrap::clamp_to_edge);
  find(mode);
}

RC_SIMD_END
