#include "raster/simd/stages/shadows.h"

#include <utility>

#include "base/limits.h"
#include "raster/simd/stages/depth_sampler.h"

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
        taps_(shadow.taps),
        step_(shadow.spacing / vec2(shadow.map.size)),
        weight_(1.0F / static_cast<float>(taps_ * taps_)),
        is_linear_(shadow.map.sampler.mag_filter == MagFilter::linear) {
    for (int k = 0; k < taps_ * taps_; ++k) all_taps_ += weight_;
  }

  RC_INLINE Float reference(Float r) const { return sampler_.reference(r); }

  // If every texel has this depth.
  RC_INLINE Float mean_of(Float depth, Float reference) const {
    return sampler_.value_of(depth, reference) * all_taps_;
  }

  RC_INLINE Float mean(Float s, Float t, Float reference) const {
    const Mask is_linear = mask_of(is_linear_ ? ~0U : 0);
    std::array<DepthSampler::LinePair, limits::shadow_taps> columns;
    for (int x = 0; x < taps_; ++x) columns[x] = sampler_.around<0>(s + offset(x).x, is_linear);
    Float sum = 0.0F;
    for (int y = 0; y < taps_; ++y) {
      const DepthSampler::LinePair row = sampler_.around<1>(t + offset(y).y, is_linear);
      for (int x = 0; x < taps_; ++x) {
        sum = sum + sampler_.filter(columns[x], row, reference) * weight_;
      }
    }
    return sum;
  }

  // Outside a penumbra, the nearest and the furthest texel under a lookup's taps give one answer,
  // and so does every tap. Those are found a quad at a time, which is far faster than the taps.
  // It needs Reach::stored, and a function that keeps the order of depths.
  RC_INLINE bool find_common_answer(Float s, Float t, Float reference, Float& answer) const {
    const Span across = span_of<0>(s), down = span_of<1>(t);
    Float nearest = 1e38F, furthest = -1e38F;
    for (int row = 0; row < down.quads; ++row) {
      const QuadLine y = quad_line<1>(down, row);
      for (int column = 0; column < across.quads; ++column) {
        const QuadLine x = quad_line<0>(across, column);
        LaneInts words;
        store(x.word + y.word, words.data());
        const Words quad =
            load_records([&](int lane) RC_LAMBDA { return texture_.depth.words + words[lane]; });
        // A texel that no tap reads gives way to its neighbour.
        const auto pair = [&](Float left, Float right) RC_LAMBDA {
          return std::pair(select(x.has_first, left, right), select(x.has_second, right, left));
        };
        const auto [a, b] =
            pair(select(y.has_first, quad.w0, quad.w2), select(y.has_first, quad.w1, quad.w3));
        const auto [c, d] =
            pair(select(y.has_second, quad.w2, quad.w0), select(y.has_second, quad.w3, quad.w1));
        nearest = min(min(min(a, b), min(c, d)), nearest);
        furthest = max(max(max(a, b), max(c, d)), furthest);
      }
    }
    answer = mean_of(nearest, reference);
    return bits_of(!(answer == mean_of(furthest, reference))) == 0;
  }

 private:
  // The buffer's columns or rows under each lookup's taps, and the most quads that any spans.
  struct Span {
    Int first, last;
    int quads;
  };

  struct QuadLine {
    Int word;
    Mask has_first, has_second;
  };

  RC_INLINE vec2 offset(int tap) const { return (tap - (taps_ - 1) / 2.0F) * step_; }

  template <int axis>
  RC_INLINE Span span_of(Float coordinate) const {
    const auto texel_of = [&](int tap) RC_LAMBDA {
      const Mask is_linear = mask_of(is_linear_ ? ~0U : 0);
      return round_to_int(
          floor(sampler_.position_of<axis>(coordinate + offset(tap)[axis], is_linear)));
    };
    const Int low = texel_of(0), high = texel_of(taps_ - 1) + (is_linear_ ? 1 : 0);
    const int top = texture_.size.y - 1;
    const Int first = axis == 0 ? low : top - high, last = axis == 0 ? high : top - low;
    return {first, last, highest_lane((last >> 1) - (first >> 1)) + 1};
  }

  template <int axis>
  RC_INLINE QuadLine quad_line(const Span& span, int quad) const {
    const Int pixel = min(span.first + 2 * quad, span.last) & ~1;
    return {texel_line<axis>(texture_.depth, pixel).word, !(pixel < span.first), pixel < span.last};
  }

  const TexturePlan& texture_;
  DepthSampler sampler_;
  int taps_;
  vec2 step_;
  float weight_;
  float all_taps_ = 0;  // their weights' sum, as it rounds
  bool is_linear_;
};

}  // namespace

void find_visibility(const ShadowPlan& shadow, const Register& position, const Register& normal,
                     int count, Plane& out) {
  Register centre;
  project_to_map(shadow, position, normal, count, centre);
  const float radius = shadow.spacing * static_cast<float>(shadow.taps - 1) / 2 + 1;
  const Reach reach = find_reach(shadow.map, centre, count, radius);
  const TapGrid grid(shadow, reach);
  const CompareFunc func = *shadow.map.sampler.compare;
  const bool looks_ahead = reach == Reach::stored && shadow.taps > 1 && shadow.spacing <= 2 &&
                           func != CompareFunc::equal && func != CompareFunc::notequal;
  for (int i = 0; i < count; i += lanes) {
    const auto [s, t, r] = load_vec3(centre, i);
    const Float reference = grid.reference(r);
    Float share;
    if (reach == Reach::clear) {
      share = grid.mean_of(shadow.map.depth.clear_depth, reference);
    } else if (!looks_ahead || !grid.find_common_answer(s, t, reference, share)) {
      share = grid.mean(s, t, reference);
    }
    store(share, out, i);
  }
}

RC_SIMD_END
