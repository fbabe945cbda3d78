// Texture lookups (OpenGL 1.5, sections 3.8.6 to 3.8.9).
#include "raster/simd/textures/sampling.h"

#include <algorithm>

#include "raster/simd/textures/filtering.h"
#include "raster/simd/textures/float_filtering.h"
#include "raster/simd/textures/level_of_detail.h"

RC_SIMD_BEGIN
namespace {

// Table 3.21: the face that a direction points at, and that face's axes.
struct CubeFace {
  Mask is_x, is_z, is_negative;

  RC_INLINE explicit CubeFace(const Vec3& r) {
    is_z = (abs(r.z) >= abs(r.x)) & (abs(r.z) >= abs(r.y));
    is_x = (!is_z) & (abs(r.x) > abs(r.y));
    is_negative = select(is_z, r.z, select(is_x, r.x, r.y)) < 0.0F;
  }

  RC_INLINE Int index() const {
    return select(is_z, Int(4), select(is_x, Int(0), 2)) + select(is_negative, Int(1), 0);
  }

  // (sc, tc, |ma|)
  RC_INLINE Vec3 to_face(const Vec3& r) const {
    const Float sign = select(is_negative, Float(-1.0F), 1.0F);
    return {select(is_z, sign * r.x, select(is_x, -sign * r.z, r.x)),
            select(is_x | is_z, -r.y, sign * r.z),
            sign * select(is_z, r.z, select(is_x, r.x, r.y))};
  }
};

// Filters the level that `lod + offset` rounds down to.
void filter_chosen_level(const Lookup& lookup, bool is_linear, const Plane& lod, LodRange range,
                         int offset, Register& out) {
  const int last = lookup.texture.last_level;
  const auto level_of = [&](int value) {
    return std::clamp((std::max(value, 0) + offset) >> lod_bits, 0, last);
  };
  if (level_of(range.lowest) == level_of(range.highest)) {
    return filter_level(lookup, is_linear, level_of(range.lowest), out);
  }
  lookup.texture.store->prepare(*lookup.texture.texels, level_of(range.lowest));
  Plane levels;
  for (int i = 0; i < lookup.count; i += lanes) {
    store(min((max(load<Int>(lod, i), 0) + offset) >> lod_bits, last), levels, i);
  }
  filter_levels(lookup, is_linear, levels, out);
}

void minify(const Lookup& lookup, const Plane& lod, LodRange range, Register& out) {
  using enum MinFilter;
  const MinFilter filter = lookup.texture.sampler.min_filter;
  const bool is_linear = filters_linearly(filter);
  const bool mixes_levels = filter == nearest_mipmap_linear || filter == linear_mipmap_linear;
  filter_chosen_level(lookup, is_linear, lod, range, mixes_levels ? 0 : lod_one / 2, out);
  if (!mixes_levels || range.lowest >= lookup.texture.last_level * lod_one) return;

  Register coarser;
  filter_chosen_level(lookup, is_linear, lod, range, lod_one, coarser);
  for (int i = 0; i < lookup.count; i += lanes) {
    const Pair fraction = pick_bytes<0, 1, 0, 1>(max(load<Int>(lod, i), 0)) >> 1;
    store(mix(load_color(out, i), load_color(coarser, i), fraction), out, i);
  }
}

// Magnifies or minifies each fragment.
void filter_at(const Lookup& lookup, const Plane& lod, LodRange range, Register& out) {
  const Sampler& sampler = lookup.texture.sampler;
  const bool magnifies_linearly = sampler.mag_filter == MagFilter::linear;
  if (range.highest <= 0) return filter_level(lookup, magnifies_linearly, 0, out);
  minify(lookup, lod, range, out);
  // With one kind of filter, minifying at level 0 is magnifying.
  if (range.lowest > 0 || filters_linearly(sampler.min_filter) == magnifies_linearly) return;

  Register magnified;
  filter_level(lookup, magnifies_linearly, 0, magnified);
  for (int i = 0; i < lookup.count; i += lanes) {
    const Mask is_minified = load<Int>(lod, i) > 0;
    for (int p = 0; p < 2; ++p) {
      store(select(is_minified, load(out[p], i), load(magnified[p], i)), out[p], i);
    }
  }
}

// The running mean of the lookups.
void filter_along(const Lookup& lookup, const Register& lod, const Register& footprint,
                  Register& out) {
  Register tap;
  for_each_lookup_along(lookup, footprint, [&](const Lookup& moved, int k) RC_LAMBDA {
    filter_at(moved, lod[0], range_of(lod), k == 0 ? out : tap);
    for (int i = 0; k > 0 && i < lookup.count; i += lanes) {
      const Float share = select(load(footprint[2], i) > to_float(k), Float(1.0F / (k + 1)), 0.0F);
      store(mix(load_color(out, i), load_color(tap, i), to_fixed_twice(share)), out, i);
    }
  });
}

void swizzle_colors(const Swizzles& swizzles, int count, Register& colors) {
  for (int i = 0; i < count; i += lanes) {
    const Int rb = load<Int>(colors[0], i), ga = load<Int>(colors[1], i);
    const std::array<Int, 6> channels{rb & 0xFFFF, ga & 0xFFFF, rb >> 16, ga >> 16, 0, fixed_one};
    const auto channel = [&](int c) RC_LAMBDA { return channels[static_cast<int>(swizzles[c])]; };
    store(channel(0) | channel(2) << 16, colors[0], i);
    store(channel(1) | channel(3) << 16, colors[1], i);
  }
}

void sample_colors(Lookup lookup, const Register* lod, const Register* footprint, Register& out) {
  const TexturePlan& texture = lookup.texture;
  if (texture.store) {
    filter_store(lookup, lod, footprint, out);
    if (texture.is_swizzled) swizzle_colors(texture.swizzles, lookup.count, out);
    return;
  }
  if (texture.depth.words != nullptr && !texture.is_swizzled) {
    return sample_depth(texture, lookup.coordinates, lod, lookup.count, out);
  }
  // A cube map compares with q, by which it has been divided.
  if (texture.sampler.compare)
    lookup.reference = texture.is_cube_map ? &one_plane : &lookup.coordinates[2];
  Register floats;
  filter_floats(lookup, lod, footprint, floats);
  for (int i = 0; i < lookup.count; i += lanes) {
    store(to_color(load_vec3(floats, i), load(floats[3], i)), out, i);
  }
}

}  // namespace

// A quad may lie on several faces, so under mipmaps each pixel has a level of detail of its own, as
// in llvmpipe.
void project_to_cube(const TexturePlan& texture, const Coordinates& directions, int count,
                     Register& out, const Gradients* gradients) {
  const Float half_side = static_cast<float>(texture.size.x) / 2;

  const bool has_mipmaps = uses_mipmaps(texture.sampler.min_filter);

  for (int i = 0; i < count; i += lanes) {
    const Vec3 r = load_vec3(directions, i);
    const CubeFace face(r);
    const Vec3 p = face.to_face(r);
    const Float inverse = 1.0F / p.z;
    const Float s = p.x * inverse, t = p.y * inverse;
    store(0.5F * s + 0.5F, out[0], i);
    store(0.5F * t + 0.5F, out[1], i);
    store(to_float(face.index()), out[2], i);

    const auto side = [&](const Vec3& step) RC_LAMBDA {
      const Vec3 d = face.to_face(step);
      const Float scale = half_side * inverse;
      return squared_length((d.x - s * d.z) * scale, (d.y - t * d.z) * scale);
    };
    if (gradients != nullptr) {
      const Float across = side(load_vec3(gradients->across, i));
      store(in_levels(level_of_detail(across, side(load_vec3(gradients->down, i)))), out[3], i);
      continue;
    }
    const auto step_to = [&](const auto& neighbour) RC_LAMBDA {
      return r - Vec3{neighbour(r.x), neighbour(r.y), neighbour(r.z)};
    };
    const Int own =
        level_of_detail(side(step_to(swap_quad_columns)), side(step_to(swap_quad_rows)));
    store(in_levels(has_mipmaps ? own : from_quad_lane<0>(own)), out[3], i);
  }
}

// EXT_texture_filter_anisotropic: up to `anisotropy` lookups along the footprint's longer side,
// each at the level of detail of its own share of that.
void find_footprint(const TexturePlan& texture, const Coordinates& coordinates, int count,
                    Register& out, const Gradients* gradients) {
  const vec2 size = texture.size;
  for (int i = 0; i < count; i += lanes) {
    const Sides ds = steps_along(0, coordinates, gradients, i);
    const Sides dt = steps_along(1, coordinates, gradients, i);
    const Float across = squared_length(ds.across * size.x, dt.across * size.y);
    const Float down = squared_length(ds.down * size.x, dt.down * size.y);
    const Float longer = max(across, down);
    const Float ratio = longer * inverse_sqrt(longer) * inverse_sqrt(max(min(across, down), 1.0F));
    const Float n = clamp(-floor(0.001F - ratio), 1.0F, to_float(texture.sampler.anisotropy));
    const auto along = [&](const Sides& d)
                           RC_LAMBDA { return select(across > down, d.across, d.down); };
    store(Words{along(ds), along(dt), n, in_levels(level_of_detail(longer / (n * n), tiny))}, out,
          i);
  }
}

void sample(const Lookup& lookup, const Register* lod, Register& out) {
  sample_colors(lookup, lod, nullptr, out);
}

void sample_along(const Lookup& lookup, const Register& lod, const Register& footprint,
                  Register& out) {
  sample_colors(lookup, &lod, &footprint, out);
}

void filter_store(const Lookup& lookup, const Register* lod, const Register* footprint,
                  Register& out) {
  if (footprint != nullptr) return filter_along(lookup, *lod, *footprint, out);
  if (lod != nullptr) return filter_at(lookup, (*lod)[0], range_of(*lod), out);
  filter_level(lookup, lookup.texture.sampler.mag_filter == MagFilter::linear, 0, out);
}

RC_SIMD_END
