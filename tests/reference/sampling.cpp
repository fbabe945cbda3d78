#include "tests/reference/sampling.h"

namespace rc::reference {
namespace {

struct Sampling {
  const BoundTexture& bound;
  double lod_bias;
  const Precision& precision;
  const Sampler& sampler = bound.texture.sampler;

  // The length of a step, in texels.
  Interval length_of(const Coordinates& step) const {
    const TextureTarget target = bound.texture.target;
    const int axes = target == TextureTarget::texture_1d   ? 1
                     : target == TextureTarget::texture_3d ? 3
                                                           : 2;
    Interval sum;
    for (int axis = 0; axis < axes; ++axis) sum = sum + squared(step[axis] * bound.size(0)[axis]);
    return root(sum);
  }

  // Equation 3.18.
  Interval level_of_detail(Interval rho) const {
    const Interval lambda(std::log2(rho.lo + 1e-20), std::log2(rho.hi + 1e-20));
    return clamped(lambda + precision.lod + lod_bias, sampler.min_lod, sampler.max_lod);
  }

  // Equations 3.27 to 3.29.
  Color minified(const Coordinates& at, int face, Interval lambda) const {
    using enum MinFilter;
    const MinFilter filter = sampler.min_filter;
    const bool is_linear = filter == MinFilter::linear || filter == linear_mipmap_nearest ||
                           filter == linear_mipmap_linear;
    const auto level = [&](int d) {
      return filter_level(bound, std::min(d, bound.last_level()), face, is_linear, at, precision);
    };
    if (!uses_mipmaps(filter)) return level(0);
    lambda = clamped(lambda, 0, bound.last_level());
    if (filter == nearest_mipmap_nearest || filter == linear_mipmap_nearest) {
      return reference::nearest(lambda + 0.5, level);
    }
    return clamped(reference::linear(lambda, level, precision));
  }

  // Section 3.8.9, with c = 0 under every filter.
  Color at_scale(const Coordinates& at, int face, Interval rho) const {
    const Interval lambda = level_of_detail(rho);
    const Color result = lambda.hi > 0 ? minified(at, face, lambda) : no_value;
    if (lambda.lo > 0) return result;
    const bool is_linear = sampler.mag_filter == MagFilter::linear;
    return hull(result, filter_level(bound, 0, face, is_linear, at, precision));
  }

  // EXT_texture_filter_anisotropic. Each lookup is in the middle of its share of the longer step,
  // and no share is needlessly shorter than a texel.
  Color anisotropic(const Lookup& lookup) const {
    Color result = no_value;
    for (const int major : {0, 1}) {
      const Coordinates& step = lookup.steps[major];
      const Interval longer = length_of(step), shorter = length_of(lookup.steps[1 - major]);
      if (longer.hi < shorter.lo) continue;
      const Interval ratio = longer / max(shorter, 1) + Interval(-0.002, 0);
      const Interval counts = clamped(floored(ratio) + 1, 1, sampler.anisotropy);
      for (int n = counts.lo; n <= counts.hi; ++n) {
        Color sum;
        for (int i = 0; i < n; ++i) {
          const double t = (i + 0.5) / n - 0.5;
          const Coordinates at{lookup.at[0] + step[0] * t, lookup.at[1] + step[1] * t, 0};
          sum = sum + at_scale(at, 0, longer / n);
        }
        result = hull(result, widened(sum * (1.0 / n), n * precision.color));
      }
    }
    return clamped(result);
  }

  // (sc, tc, |ma|) of table 3.21.
  static Coordinates on_face(int face, const Coordinates& r) {
    const auto along = [&](const dvec3& axis) {
      return r[0] * axis.x + r[1] * axis.y + r[2] * axis.z;
    };
    return {along(cube_faces[face][0]), along(cube_faces[face][1]), along(cube_faces[face][2])};
  }
  static bool may_be_major(const Coordinates& c) {
    return c[2].hi >= std::max(magnitude(c[0]).lo, magnitude(c[1]).lo);
  }

  // Section 3.8.6. The steps on a face follow from those of the direction by the quotient rule.
  Color in_cube_map(const Lookup& lookup) const {
    Interval rho = no_value;
    for (int face = 0; face < 6; ++face) {
      const Coordinates c = on_face(face, lookup.origin);
      if (!may_be_major(c)) continue;
      const auto length = [&](const Coordinates& step) {
        const Coordinates d = on_face(face, step);
        const auto change = [&](int k) { return (d[k] - c[k] / c[2] * d[2]) / c[2] * 0.5; };
        return length_of({change(0), change(1), 0});
      };
      rho = hull(rho, max(length(lookup.steps[0]), length(lookup.steps[1])));
    }
    Color result = no_value;
    for (int face = 0; face < 6; ++face) {
      const Coordinates c = on_face(face, lookup.at);
      if (!may_be_major(c)) continue;
      const auto coordinate = [&](int k) { return clamped((c[k] / c[2] + 1) * 0.5); };
      result = hull(result, at_scale({coordinate(0), coordinate(1), 0}, face, rho));
    }
    return result;
  }
};

}  // namespace

Color sample(const BoundTexture& bound, Lookup lookup, double lod_bias,
             const Precision& precision) {
  const Texture& texture = bound.texture;
  const Sampling sampling{bound, lod_bias, precision};
  if (texture.is_cube_map()) return sampling.in_cube_map(lookup);
  if (texture.target == TextureTarget::rectangle) {
    for (Coordinates* c : {&lookup.at, &lookup.steps[0], &lookup.steps[1]}) {
      for (const int axis : {0, 1}) (*c)[axis] = (*c)[axis] / texture.size()[axis];
    }
  }
  if (texture.sampler.anisotropy > 1 && uses_mipmaps(texture.sampler.min_filter)) {
    return sampling.anisotropic(lookup);
  }
  return sampling.at_scale(
      lookup.at, 0, max(sampling.length_of(lookup.steps[0]), sampling.length_of(lookup.steps[1])));
}

}  // namespace rc::reference
