#include "raster/simd/stages/shader_lookup.h"

#include "raster/simd/color.h"
#include "raster/simd/textures/float_filtering.h"
#include "raster/simd/textures/level_of_detail.h"
#include "raster/simd/textures/sampling.h"

RC_SIMD_BEGIN
namespace {

using LookupOperands = std::array<const Plane*, shader::lookup_operand::count>;
namespace operand = shader::lookup_operand;
using shader::LookupKind;

constexpr Plane middle_plane = plane_of(0.5F);  // of the one row that a 1D texture has

// The three operands from `first` on, with a 1D array's layer moved to the last.
Coordinates coordinates_at(int first, const shader::Lookup& how, const LookupOperands& operands,
                           const Plane& missing_t) {
  const auto at = [&](int i) -> const Plane& {
    return operands[first + i] != nullptr ? *operands[first + i] : zero_plane;
  };
  if (dimensions_of(how.shape) == 1) return {at(0), missing_t, at(1)};
  return {at(0), at(1), at(2)};
}

void find_sizes(const TexturePlan& texture, const shader::Lookup& how, const Plane& levels,
                int count, const Channels& out) {
  const int dimensions = texture.is_cube_map ? 2 : dimensions_of(how.shape);
  const glm::ivec3 size(texture.size, texture.layers);
  for (int i = 0; i < count; i += lanes) {
    const Int level = min(max(load<Int>(levels, i), 0), 31);
    for (int axis = 0; axis < 4; ++axis) {
      if (out.planes[axis] == nullptr) continue;
      store(axis < dimensions ? max(Int(size[axis]) >> level, 1)
                              : Int(axis == dimensions ? texture.layers : 0),
            *out.planes[axis], i);
    }
  }
}

// Section 3.8.11, for each lane.
void lod_of_steps(const Lookup& lookup, const Gradients* gradients, Plane& out) {
  const TexturePlan& texture = lookup.texture;
  const vec3 size = lookup.counts_texels ? vec3(1) : vec3(texture.size, texture.layers);
  for (int i = 0; i < lookup.count; i += lanes) {
    Sides squares{0.0F, 0.0F};
    for (int axis = 0; axis < (texture.is_volume ? 3 : 2); ++axis) {
      const Sides steps = steps_along(axis, lookup.coordinates, gradients, i);
      const Float across = steps.across * size[axis], down = steps.down * size[axis];
      squares = {squares.across + across * across, squares.down + down * down};
    }
    const Int lod =
        level_of_detail(clamp(squares.across, tiny, 1 / tiny), clamp(squares.down, tiny, 1 / tiny));
    store(in_levels(lod), out, i);
  }
}

// A filter's result is rounded to a 16th of a byte's level, so that where its texels are all b, it
// gives b / 255 as exactly as a division would.
void to_floats(const TexturePlan& texture, const Register& colors, int count, const Channels& out) {
  const Swizzles swizzles = texture.is_srgb || texture.is_swizzled ? texture.swizzles : unswizzled;
  if (texture.is_srgb) {  // dark colours need all their bits
    return store_swizzled(swizzles, 1.0F, count, out, [&](int c, int i) RC_LAMBDA {
      const Pair both = load<Pair>(colors[c % 2], i);
      return min((c < 2 ? low_half(both) : high_half(both)) * (1.0F / (fixed_one - 1)), 1.0F);
    });
  }
  // The first product is exact, and the second rounds as a division by `steps` does, for each step.
  constexpr int steps = 255 * 16;
  constexpr float first = 341;
  constexpr auto second = static_cast<float>(1 / (double{first} * steps));
  store_swizzled(swizzles, 1.0F, count, out, [&](int c, int i) RC_LAMBDA {
    const Pair one_half = as<Pair>(Int(c < 2 ? steps : steps << 16));
    const Int rounded = as<Int>(multiply_q15(load<Pair>(colors[c % 2], i), one_half));
    return to_float(rounded) * (c < 2 ? first : first / 65536) * second;
  });
}

void filter_to_floats(Lookup lookup, const Register* lod, const Register* footprint,
                      const Channels& out) {
  const TexturePlan& texture = lookup.texture;
  const bool has_offset = lookup.offset != glm::ivec3(0);
  if (!texture.store || lookup.counts_texels || (has_offset && texture.last_level > 0)) {
    return filter_floats(lookup, lod, footprint, out);
  }
  Register moved, colors;
  const vec3 size(texture.size, texture.layers);
  for (int axis = 0; has_offset && axis < (texture.is_volume ? 3 : 2); ++axis) {
    const float step = static_cast<float>(lookup.offset[axis]) / size[axis];
    for (int i = 0; i < lookup.count; i += lanes) {
      store(load(lookup.coordinates[axis], i) + step, moved[axis], i);
    }
    lookup.coordinates.planes[axis] = &moved[axis];
  }
  filter_store(lookup, lod, footprint, colors);
  to_floats(texture, colors, lookup.count, out);
}

}  // namespace

void look_up(const TexturePlan& texture, const shader::Lookup& how, const LookupOperands& operands,
             int count, const Channels& out) {
  const Plane* level = operands[operand::level];
  const Plane& level_or_zero = level != nullptr ? *level : zero_plane;
  if (how.kind == LookupKind::size) return find_sizes(texture, how, level_or_zero, count, out);

  const bool is_fetch = how.kind == LookupKind::fetch;
  Lookup lookup{
      .texture = texture,
      .coordinates = coordinates_at(0, how, operands, is_fetch ? zero_plane : middle_plane),
      .count = count,
      .has_lod_per_lane = how.kind != LookupKind::implicit || level != nullptr,
      .reference = how.compares && texture.sampler.compare ? operands[operand::reference] : nullptr,
      .offset = {how.offset[0], how.offset[1], how.offset[2]},
      .counts_texels = texture.target == TextureTarget::rectangle};
  if (is_fetch) return fetch_texels(lookup, level_or_zero, out);

  const Gradients given{coordinates_at(operand::x_gradient, how, operands, zero_plane),
                        coordinates_at(operand::y_gradient, how, operands, zero_plane)};
  const Gradients* gradients = how.kind == LookupKind::gradients ? &given : nullptr;
  const bool is_explicit = how.kind == LookupKind::level;
  const bool is_anisotropic = texture.is_anisotropic() && !is_explicit;

  // A cube's face or a footprint, and in the last plane the level of detail that follows from it.
  Register found;
  Plane layers;
  if (texture.is_cube_map) {
    project_to_cube(texture, lookup.coordinates, count, found, gradients);
    lookup.coordinates = found;
  } else if (!texture.is_volume && texture.layers > 1) {
    const auto last = static_cast<float>(texture.layers - 1);
    for (int i = 0; i < count; i += lanes) {
      store(clamp(floor(load(lookup.coordinates[2], i) + 0.5F), 0.0F, last), layers, i);
    }
    lookup.coordinates.planes[2] = &layers;
  }
  if (!needs_level_of_detail(texture.sampler))
    return filter_to_floats(lookup, nullptr, nullptr, out);

  Register lod;
  if (is_explicit) {
    explicit_lod(texture, level_or_zero, count, lod);
  } else if (!lookup.has_lod_per_lane && !texture.is_cube_map && !is_anisotropic &&
             !lookup.counts_texels) {
    implicit_lod(texture, lookup.coordinates, count, lod);
  } else {
    if (is_anisotropic) {
      find_footprint(texture, lookup.coordinates, count, found, gradients);
    } else if (!texture.is_cube_map) {
      lod_of_steps(lookup, gradients, found[3]);
    }
    for (int i = 0; level != nullptr && i < count; i += lanes) {
      store(load(found[3], i) + load(*level, i), found[3], i);
    }
    explicit_lod(texture, found[3], count, lod);
  }
  filter_to_floats(lookup, &lod, is_anisotropic ? &found : nullptr, out);
}

RC_SIMD_END
