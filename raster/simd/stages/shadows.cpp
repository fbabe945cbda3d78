#include "raster/simd/stages/stages.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/limits.h"
#include "raster/simd/stages/shadow_window.h"
#include "raster/simd/textures/depth_sampler.h"

RC_SIMD_BEGIN
namespace {

void project_to_map(const ShadowPlan& shadow, const Register& position, const Register& normal,
                    int count, Register& out) {
  const mat4 to_map = shadow.to_map;
  for (int i = 0; i < count; i += lanes) {
    const Vec3 p = load_vec3(position, i);
    const Vec3 n = normalize(load_vec3(normal, i));
    const Float offset = shadow.normal_offset * distance_to(row_of(to_map, 3), p);
    const Mask faces_light = dot(n, broadcast(shadow.light) - p * shadow.light.w) >= 0.0F;
    const Vec3 lifted = p + n * select(faces_light, offset, -offset);
    const auto [s, t, r, q] = to_map * Words{lifted.x, lifted.y, lifted.z, 1.0F};
    store(Vec3{s, t, r} * (1.0F / q), out, i);
  }
}

// The taps of a vector of lookups.
class TapGrid {
 public:
  TapGrid(const ShadowPlan& shadow, Reach reach)
      : texture_(shadow.map),
        sampler_(shadow.map, reach),
        reach_(reach),
        taps_(shadow.taps),
        step_(shadow.spacing / vec2(shadow.map.size)),
        weight_(1.0F / static_cast<float>(taps_ * taps_)),
        is_linear_(shadow.map.sampler.mag_filter == MagFilter::linear),
        suits_window_(taps_ > 1 && shadow.spacing <= 1.5F &&
                      std::ranges::none_of(shadow.map.sampler.wrap, repeats)) {
    for (int k = 0; k < taps_ * taps_; ++k) all_taps_ += weight_;
  }

  RC_INLINE Float mean(Float s, Float t, Float r) const {
    const Float reference = sampler_.reference(r);
    if (reach_ == Reach::clear) {
      return sampler_.value_of(texture_.depth.clear_depth, reference) * all_taps_;
    }
    if (!suits_window_) return mean_tap_by_tap(s, t, reference);
    const int beyond = is_linear_ ? 1 : 0;
    const ivec2 last = texture_.size - 1;
    const TexelSpan across{tap<0>(s, 0).texel, tap<0>(s, taps_ - 1).texel + beyond};
    const TexelSpan down{last.y - beyond - tap<1>(t, taps_ - 1).texel, last.y - tap<1>(t, 0).texel};
    const Mask is_outside =
        (min(across.first, down.first) < 0) | (across.last > last.x) | (down.last > last.y);
    if (bits_of(is_outside) != 0) {
      return bits_of(!(is_in_border(0, s) | is_in_border(1, t))) == 0
                 ? sampler_.value_of(texture_.depth.border_depth, reference) * all_taps_
                 : mean_tap_by_tap(s, t, reference);
    }
    const ShadowWindow window(texture_, reach_, across, down, reference);
    return window.has_penumbra() ? mean_in(window, s, t)
                                 : select(window.all_pass(), Float(all_taps_), 0.0F);
  }

 private:
  // Along one axis: the first texel that a tap reads, and the share of the next.
  struct Tap {
    Int texel;
    Float share;
  };

  static bool repeats(Wrap mode) { return mode == Wrap::repeat || mode == Wrap::mirrored_repeat; }
  RC_INLINE Mask is_linear() const { return mask_of(is_linear_ ? ~0U : 0); }
  RC_INLINE vec2 offset(int tap) const { return (tap - (taps_ - 1) / 2.0F) * step_; }

  // With all its taps.
  RC_INLINE Mask is_in_border(int axis, Float coordinate) const {
    if (texture_.sampler.wrap[axis] != Wrap::clamp_to_border) return mask_of(0);
    const float reach = offset(taps_ - 1)[axis] + 1.0F / static_cast<float>(texture_.size[axis]);
    return abs(coordinate - 0.5F) > 0.5F + reach;
  }

  template <int axis>
  RC_INLINE Tap tap(Float coordinate, int index) const {
    const Float position =
        sampler_.position_of<axis>(coordinate + offset(index)[axis], is_linear());
    const Float whole = floor(position);
    return {round_to_int(whole), select(is_linear(), position - whole, 0.0F)};
  }

  Float mean_tap_by_tap(Float s, Float t, Float reference) const {
    std::array<DepthSampler::LinePair, limits::shadow_taps> columns;
    for (int x = 0; x < taps_; ++x) columns[x] = sampler_.around<0>(s + offset(x).x, is_linear());
    Float sum = 0.0F;
    for (int y = 0; y < taps_; ++y) {
      const DepthSampler::LinePair row = sampler_.around<1>(t + offset(y).y, is_linear());
      for (int x = 0; x < taps_; ++x) {
        sum = sum + sampler_.filter(columns[x], row, reference) * weight_;
      }
    }
    return sum;
  }

  // The same sum, bit for bit.
  RC_INLINE Float mean_in(const ShadowWindow& window, Float s, Float t) const {
    struct Column {
      Int first, second;
      Float share;
    };
    std::array<Column, limits::shadow_taps> columns;
    for (int x = 0; x < taps_; ++x) {
      const auto [texel, share] = tap<0>(s, x);
      columns[x] = {window.column(texel), window.column(texel + 1), share};
    }
    Float sum = 0.0F;
    for (int y = 0; y < taps_; ++y) {
      const Tap row = tap<1>(t, y);
      const Int from_top = texture_.size.y - 1 - row.texel;
      const Int first_row = window.row(from_top), second_row = window.row(from_top - 1);
      for (const Column& column : std::span(columns).first(taps_)) {
        const auto along = [&](Int bits) RC_LAMBDA {
          const Mask second_fails = (bits & column.second) == 0;
          return select((bits & column.first) == 0, select(second_fails, 0.0F, column.share),
                        select(second_fails, 1.0F - column.share, 1.0F));
        };
        const Float lower = along(first_row);
        sum = sum + (lower + (along(second_row) - lower) * row.share) * weight_;
      }
    }
    return sum;
  }

  const TexturePlan& texture_;
  DepthSampler sampler_;
  Reach reach_;
  int taps_;
  vec2 step_;
  float weight_;
  float all_taps_ = 0;  // their weights' sum, as it rounds
  bool is_linear_;
  bool suits_window_;  // the taps are in order, and close enough to fit one
};

}  // namespace

void find_visibility(const ShadowPlan& shadow, const Register& position, const Register& normal,
                     int count, Plane& out) {
  Register centre;
  project_to_map(shadow, position, normal, count, centre);
  const float radius = shadow.spacing * static_cast<float>(shadow.taps - 1) / 2 + 1;
  const TapGrid grid(shadow, find_reach(shadow.map, centre, count, radius));
  for (int i = 0; i < count; i += lanes) {
    const auto [s, t, r] = load_vec3(centre, i);
    store(grid.mean(s, t, r), out, i);
  }
}

RC_SIMD_END
