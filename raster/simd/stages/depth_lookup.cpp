#include "raster/simd/stages/depth_lookup.h"

#include "raster/layout.h"
#include "raster/simd/stages/filtering.h"
#include "raster/simd/tiles/depth_stencil.h"

RC_SIMD_BEGIN
namespace {

// A column or a row of the buffer. A texel's tile and word are the sums of those of its two.
struct Line {
  Int tile, word;
  Mask is_border;
};

// The two texels around a coordinate, and the share of the second.
struct LinePair {
  Line first, second;
  Float share;
};

class DepthSampler {
 public:
  explicit DepthSampler(const TexturePlan& texture)
      : texels_(texture.depth),
        size_(texture.size),
        wrap_(texture.sampler.wrap),
        compare_(texture.sampler.compare),
        border_(std::clamp(texture.sampler.border.r, 0.0F, 1.0F) * max_depth) {}

  template <int axis>
  RC_INLINE LinePair around(Float coordinate, Mask is_linear) const {
    const auto size = static_cast<float>(size_[axis]);
    const Wrap mode = wrap_[axis];
    Float position = clamp(wrap(mode, coordinate) * size, -0.5F, size + 0.5F);
    if (mode == Wrap::clamp) position = select(is_linear, position, min(position, size - 0.5F));
    position = position - select(is_linear, Float(0.5F), 0.0F);
    const Float whole = floor(position);
    const Int index = round_to_int(whole);
    return {line<axis>(index), line<axis>(index + 1), select(is_linear, position - whole, 0.0F)};
  }

  RC_INLINE Float reference(Float r) const {
    return (texels_.is_float ? r : clamp(r, 0.0F, 1.0F)) * float{max_depth};
  }

  // From 0 to 1.
  RC_INLINE Float filter(const LinePair& x, const LinePair& y, Float reference) const {
    // Most lookups of a vector fall in one tile, whose flag is then read once.
    const Int first_tile = x.first.tile + y.first.tile;
    const int tile = first_lane(first_tile);
    const bool is_one_tile =
        bits_of(!((first_tile == tile) & (x.second.tile + y.second.tile == tile))) == 0;
    const int flag = is_one_tile ? texels_.tile_flags[tile] : unknown;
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
    if (mode == Wrap::repeat)
      index = select(index < 0, Int(last), select(index > last, Int(0), index));
    const Int inside = min(max(index, 0), last);
    const bool has_border = mode == Wrap::clamp || mode == Wrap::clamp_to_border;
    const Mask is_border = has_border ? !(inside == index) : mask_of(0);
    const Int pixel = axis == 0 ? inside : last - inside;  // the buffer's rows run down
    const Int tile = tile_of(pixel);
    const Int rest = pixel - tile * tile_side;
    const Int first_tile = axis == 0 ? tile : tile * texels_.tiles_across;
    return {first_tile,
            first_tile * tile_pixels + (axis == 0 ? column_offsets(rest) : row_offsets(rest)),
            is_border};
  }

  RC_INLINE Float texel(const Line& x, const Line& y, int flag, Float reference) const {
    const Mask is_clear =
        (flag == unknown ? gather<Int>(texels_.tile_flags, x.tile + y.tile) : Int(flag)) == 0;
    Float depth = texels_.clear_depth;
    if (bits_of(!is_clear) != 0) {
      depth = select(is_clear, depth,
                     gather<Float>(texels_.words, select(is_clear, Int(0), x.word + y.word)));
    }
    depth = select(x.is_border | y.is_border, border_, depth);
    if (!compare_) return depth * (1.0F / max_depth);
    return select(compare(*compare_, reference, depth), Float(1.0F), 0.0F);
  }

  DepthTexels texels_;
  ivec2 size_;
  std::array<Wrap, 2> wrap_;
  std::optional<CompareFunc> compare_;
  float border_;
};

// Not inlined, since a second copy would be slower to compile than the call is to make.
void filter_depths(const TexturePlan& texture, const Register& coordinates, const Plane& is_linear,
                   int count, Plane& out) {
  const DepthSampler sampler(texture);
  for (int i = 0; i < count; i += lanes) {
    const Mask linear = load<Int>(is_linear, i) < 0;
    const Float r = texture.sampler.compare ? max(load(coordinates[2], i), -1e30F) : Float(0.0F);
    store(sampler.filter(sampler.around<0>(load(coordinates[0], i), linear),
                         sampler.around<1>(load(coordinates[1], i), linear), sampler.reference(r)),
          out, i);
  }
}

}  // namespace

void sample_depth(const TexturePlan& texture, const Register& coordinates, const Plane& lod,
                  int count, Register& out) {
  const Int magnifying = texture.sampler.mag_filter == MagFilter::linear ? ~0 : 0;
  const Int minifying = filters_linearly(texture.sampler.min_filter) ? ~0 : 0;
  const bool has_lod = needs_level_of_detail(texture.sampler);
  Plane is_linear, values;
  for (int i = 0; i < count; i += lanes) {
    store(has_lod ? select(load<Int>(lod, i) > 0, minifying, magnifying) : magnifying, is_linear,
          i);
  }
  filter_depths(texture, coordinates, is_linear, count, values);
  for (int i = 0; i < count; i += lanes) {
    const Float value = load(values, i);
    const Float grey = texture.format == TextureFormat::alpha ? Float(0.0F) : value;
    store(to_color({grey, grey, grey}, texture.is_opaque() ? Float(1.0F) : value), out, i);
  }
}

void find_visibility(const ShadowPlan& shadow, const Register& position, const Register& normal,
                     int count, Plane& out) {
  Register centre, coordinates;
  Plane is_linear, tap;
  const mat4 to_map = shadow.to_map;
  for (int i = 0; i < count; i += lanes) {
    const Vec3 p = load_vec3(position, i);
    const Vec3 n = normalize(load_vec3(normal, i));
    const Float offset = shadow.normal_offset * distance_to(row_of(to_map, 3), p);
    const Mask faces_light = dot(n, broadcast(shadow.light) - p * shadow.light.w) >= 0.0F;
    const Vec3 lifted = p + n * select(faces_light, offset, -offset);
    const auto [s, t, r, q] = to_map * Words{lifted.x, lifted.y, lifted.z, 1.0F};
    const Vec3 projected = Vec3{s, t, r} * (1.0F / q);
    store(projected, centre, i);
    store(projected.z, coordinates[2], i);
    store(Int(shadow.map.sampler.mag_filter == MagFilter::linear ? ~0 : 0), is_linear, i);
    store(Float(0.0F), out, i);
  }
  const vec2 step = shadow.spacing / vec2(shadow.map.size);
  const float weight = 1.0F / static_cast<float>(shadow.taps * shadow.taps);
  for (int k = 0; k < shadow.taps * shadow.taps; ++k) {
    const vec2 offset = (vec2(k % shadow.taps, k / shadow.taps) - (shadow.taps - 1) / 2.0F) * step;
    for (int i = 0; i < count; i += lanes) {
      for (const int axis : {0, 1})
        store(load(centre[axis], i) + offset[axis], coordinates[axis], i);
    }
    filter_depths(shadow.map, coordinates, is_linear, count, tap);
    for (int i = 0; i < count; i += lanes) store(load(out, i) + load(tap, i) * weight, out, i);
  }
}

RC_SIMD_END
