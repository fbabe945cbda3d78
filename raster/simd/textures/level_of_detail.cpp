#include "raster/simd/textures/level_of_detail.h"

#include <algorithm>
#include <limits>

RC_SIMD_BEGIN
namespace {

// Adds the bias, clamps, and keeps the range of what it has given.
class LodBias {
 public:
  RC_INLINE explicit LodBias(const TexturePlan& texture)
      : offset_(to_fixed_lod(texture.lod_bias, 64)),
        least_(to_fixed_lod(texture.sampler.min_lod, 1000)),
        most_(to_fixed_lod(texture.sampler.max_lod, 1000)) {}

  RC_INLINE Int apply(Int lod) {
    lod = min(max(lod + offset_, least_), most_);
    lowest_ = min(lowest_, lod);
    highest_ = max(highest_, lod);
    return lod;
  }

  RC_INLINE void store_range(Register& lod) const {
    const LodRange range{lowest_lane(lowest_), highest_lane(highest_)};
    std::memcpy(lod[1].values.data(), &range, sizeof range);
  }

 private:
  RC_INLINE static int to_fixed_lod(float value, float limit) {
    return static_cast<int>((value > -limit ? std::min(value, limit) : -limit) * lod_one);
  }

  Int offset_, least_, most_;
  Int lowest_ = std::numeric_limits<std::int32_t>::max();
  Int highest_ = std::numeric_limits<std::int32_t>::min();
};

}  // namespace

void explicit_lod(const TexturePlan& texture, const Plane& levels, int count, Register& out) {
  LodBias bias(texture);
  for (int i = 0; i < count; i += lanes) {
    store(bias.apply(round_to_int(clamp(load(levels, i), -1000.0F, 1000.0F) * float{lod_one})),
          out[0], i);
  }
  bias.store_range(out);
}

// A quad has one level of detail, so four vectors are turned into one with a quad in each lane.
void implicit_lod(const TexturePlan& texture, const Coordinates& coordinates, int count,
                  Register& out) {
  const vec2 size = texture.size;
  LodBias bias(texture);
  for (int i = 0; i < count; i += 4 * lanes) {
    const auto steps = [&](const Plane& plane, float texels) RC_LAMBDA {
      const auto part = [&](int k) RC_LAMBDA {
        return load(plane, std::min(i + k * lanes, count - lanes));
      };
      const Words quads = transpose_quads({part(0), part(1), part(2), part(3)});
      return Sides{(quads.w1 - quads.w0) * texels, (quads.w2 - quads.w0) * texels};
    };
    const Sides u = steps(coordinates[0], size.x), v = steps(coordinates[1], size.y);
    Sides sides{squared_length(u.across, v.across), squared_length(u.down, v.down)};
    if (texture.is_volume) {
      const Sides w = steps(coordinates[2], static_cast<float>(texture.layers));
      sides = {min(sides.across + w.across * w.across, 1 / tiny),
               min(sides.down + w.down * w.down, 1 / tiny)};
    }
    const Int levels = bias.apply(level_of_detail(sides.across, sides.down));
    for_each_quad_lane<4>(
        [&](auto k) RC_LAMBDA { store(from_quad_lane<k>(levels), out[0], i + k * lanes); });
  }
  bias.store_range(out);
}

RC_SIMD_END
