// Texture lookups (OpenGL 1.5, sections 3.8.6 to 3.8.9).
#include "raster/simd/stages/sampling.h"

#include <algorithm>

#include "raster/simd/stages/depth_lookup.h"
#include "raster/simd/stages/filtering.h"
#include "raster/simd/stages/level_of_detail.h"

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

// Gives (s, t, the face's first entry). A quad may lie on several faces, so under mipmaps each
// pixel has a level of detail of its own, as in llvmpipe.
void project_to_cube(const TexturePlan& texture, const Register& directions, int count,
                     Register& out, Plane& lod) {
  const Float half_side = static_cast<float>(texture.size.x) / 2;

  const bool has_mipmaps = uses_mipmaps(texture.sampler.min_filter);
  const Int face_stride = static_cast<std::int32_t>(texture.store->face_stride);
  for (int i = 0; i < count; i += lanes) {
    const Vec3 r = load_vec3(directions, i);
    const CubeFace face(r);
    const Vec3 p = face.to_face(r);
    const Float inverse = 1.0F / p.z;
    const Float s = p.x * inverse, t = p.y * inverse;
    store(0.5F * s + 0.5F, out[0], i);
    store(0.5F * t + 0.5F, out[1], i);
    store(face.index() * face_stride, out[2], i);

    const auto footprint_side = [&](const auto& neighbour) RC_LAMBDA {
      const Vec3 d = face.to_face(r - Vec3{neighbour(r.x), neighbour(r.y), neighbour(r.z)});
      const Float scale = half_side * inverse;
      return squared_length((d.x - s * d.z) * scale, (d.y - t * d.z) * scale);
    };
    const Int own =
        level_of_detail(footprint_side(swap_quad_columns), footprint_side(swap_quad_rows));
    store(has_mipmaps ? own : from_quad_lane<0>(own), lod, i);
  }
}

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

// EXT_texture_filter_anisotropic: the mean of up to `anisotropy` lookups along the footprint's
// longer side, each at the level of detail of its own share of that.
void sample_anisotropically(const TexturePlan& texture, const Register& coordinates, int count,
                            Register& out) {
  Plane& lod = out[lod_plane];
  Plane taps, along_s, along_t;
  const vec2 size = texture.size;
  Int most_taps = 1;
  for (int i = 0; i < count; i += lanes) {
    const Float sides = squared_length(quad_differences(load(coordinates[0], i)) * size.x,
                                       quad_differences(load(coordinates[1], i)) * size.y);
    const Float across = from_quad_lane<1>(sides), down = from_quad_lane<2>(sides);
    const Float longer = max(across, down);
    const Float ratio = longer * inverse_sqrt(longer) * inverse_sqrt(max(min(across, down), 1.0F));
    const Float n = clamp(-floor(0.001F - ratio), 1.0F, to_float(texture.sampler.anisotropy));
    const auto along = [&](const Plane& coordinate) RC_LAMBDA {
      const Float change = quad_differences(load(coordinate, i));
      return select(across > down, from_quad_lane<1>(change), from_quad_lane<2>(change));
    };
    store(along(coordinates[0]), along_s, i);
    store(along(coordinates[1]), along_t, i);
    store(n, taps, i);
    store(level_of_detail(longer / (n * n), tiny), lod, i);
    most_taps = max(most_taps, round_to_int(n));
  }
  const LodRange range = bias_levels_of_detail(texture, count, lod);
  Register moved, tap;
  for (int k = 0, end = highest_lane(most_taps); k < end; ++k) {
    for (int i = 0; i < count; i += lanes) {
      const Float offset = (k + 0.5F) / load(taps, i) - 0.5F;
      store(load(coordinates[0], i) + load(along_s, i) * offset, moved[0], i);
      store(load(coordinates[1], i) + load(along_t, i) * offset, moved[1], i);
    }
    filter_at({texture, moved, count}, lod, range, k == 0 ? out : tap);
    for (int i = 0; k > 0 && i < count; i += lanes) {
      const Float share = select(load(taps, i) > to_float(k), Float(1.0F / (k + 1)), 0.0F);
      store(mix(load_color(out, i), load_color(tap, i), to_fixed_twice(share)), out, i);
    }
  }
}

}  // namespace

void sample(const TexturePlan& texture, const Register& coordinates, int count, Register& out) {
  const Sampler& sampler = texture.sampler;
  const bool is_flat = texture.store && !texture.is_cube_map && !texture.is_volume;
  if (sampler.anisotropy > 1 && is_flat && uses_mipmaps(sampler.min_filter)) {
    return sample_anisotropically(texture, coordinates, count, out);
  }
  Plane& lod = out[lod_plane];
  Register on_faces;
  LodRange range{0, 0};
  if (texture.is_cube_map) project_to_cube(texture, coordinates, count, on_faces, lod);
  if (needs_level_of_detail(sampler)) {
    range = texture.is_cube_map ? bias_levels_of_detail(texture, count, lod)
                                : find_levels_of_detail(texture, coordinates, count, lod);
  }
  if (!texture.store) return sample_depth(texture, coordinates, lod, count, out);
  filter_at({texture, texture.is_cube_map ? on_faces : coordinates, count}, lod, range, out);
}

RC_SIMD_END
