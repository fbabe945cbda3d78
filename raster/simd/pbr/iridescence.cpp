// KHR_materials_iridescence: the Fresnel term under a thin film (Belcour and Barla, 2017), at N.V.
#include <numbers>

#include "raster/simd/pbr/batch.h"
#include "raster/simd/pbr/brdf.h"
#include "raster/simd/shaders/arithmetic.h"

RC_SIMD_BEGIN
namespace {

// The eye's response in XYZ to two waves whose paths differ by `nanometres`: the Fourier transform
// of four Gaussians that are fitted to its curves.
RC_INLINE Vec3 interference(Float nanometres) {
  const Float phase = nanometres * (2e-3F * std::numbers::pi_v<float>);
  const auto gaussian = [&](float area, float per_micron, float variance) RC_LAMBDA {
    return area * glsl::sine<true>(per_micron * phase) *
           exp2(squared(phase) * (-variance * std::numbers::log2e_v<float>));
  };
  return {gaussian(0.846592F, 1.6810F, 4.3278e-3F) + gaussian(0.153868F, 2.2399F, 4.5282e-3F),
          gaussian(1.000222F, 1.7953F, 9.3046e-3F), gaussian(1.001122F, 2.2084F, 6.6121e-3F)};
}

RC_INLINE Vec3 rgb_of(const Vec3& xyz) {
  return {dot({3.2404542F, -1.5371385F, -0.4985314F}, xyz),
          dot({-0.9692660F, 1.8760108F, 0.0415560F}, xyz),
          dot({0.0556434F, -0.2040259F, 1.0572252F}, xyz)};
}

RC_INLINE Float interface_reflectance(Float from_ior, Float to_ior, Float schlick) {
  const Float head_on = squared((to_ior - from_ior) / (to_ior + from_ior));
  return head_on + (1.0F - head_on) * schlick;
}

// All that does not depend on what lies under the film.
struct Film {
  Float ior;
  Float outer;          // the reflectance of its top
  Float inner_schlick;  // at the angle within it
  Vec3 once, twice;     // the interference of light that has been through it that often

  // Airy's sum, up to its second order.
  RC_INLINE Vec3 over(const Vec3& f0) const {
    const Float entering = 1.0F - outer;
    struct Orders {
      Float mean, first, second, sign;
    };
    const auto orders_of = [&](Float base_f0) RC_LAMBDA {
      const Float amplitude = root(min(base_f0, 0.9999F));
      const Float base_ior = (1.0F + amplitude) / (1.0F - amplitude);
      const Float inner = interface_reflectance(ior, base_ior, inner_schlick);
      const Float round_trip = clamp(outer * inner, 1e-5F, 0.9999F);
      const Float emerging = squared(entering) * inner / (1.0F - round_trip);
      const Float wave = 2.0F * (emerging - entering);
      // A denser base turns the wave over.
      return Orders{outer + emerging, wave * root(round_trip), wave * round_trip,
                    select(base_ior < ior, Float(1.0F), -1.0F)};
    };
    const Orders r = orders_of(f0.x), g = orders_of(f0.y), b = orders_of(f0.z);
    const Vec3 sum = Vec3{r.mean, g.mean, b.mean} +
                     Vec3{r.first, g.first, b.first} * rgb_of(once * Vec3{r.sign, g.sign, b.sign}) +
                     Vec3{r.second, g.second, b.second} * rgb_of(twice);
    return {max(sum.x, 0.0F), max(sum.y, 0.0F), max(sum.z, 0.0F)};
  }
};

RC_INLINE Film film_of(float ior, Float thickness, Float nv) {
  const Float cosine_within = root(1.0F - (1.0F - squared(nv)) * (1 / (ior * ior)));
  const Float detour = (2 * ior) * thickness * cosine_within;
  return {ior, interface_reflectance(1.0F, ior, f_schlick(nv)), f_schlick(cosine_within),
          interference(detour), interference(2.0F * detour)};
}

}  // namespace

void add_film(PbrBatch& batch, const Register& base_color) {
  const PbrFactors& factors = batch.plan.factors;
  const float range = factors.iridescence_thickness - factors.iridescence_thickness_min;
  for (int i = 0; i < batch.count; i += lanes) {
    const Float thickness = factors.iridescence_thickness_min +
                            batch.scalar(range, PbrRole::iridescence_thickness, green, i);
    const Float strength =
        or_zero(thickness > 0.0F, batch.scalar(factors.iridescence, PbrRole::iridescence, red, i));
    const Film film = film_of(factors.iridescence_ior, thickness, load(batch.base.normal[3], i));

    const Float specular = load(batch.dielectric_f90, i);
    const Vec3 f0 = batch.dielectric_color(specular, i);
    Vec3 fresnel = film.over(f0);
    store(largest(lerp(f0, fresnel, strength)), batch.dielectric_f0, i);
    store(largest(lerp(grey(specular), fresnel, strength)), batch.dielectric_f90, i);
    if (factors.metallic > 0) {
      fresnel = lerp(fresnel, film.over(load_vec3(base_color, i)),
                     batch.scalar(factors.metallic, PbrRole::metallic_roughness, blue, i));
    }
    store(lerp(load_vec3(batch.reflectance, i), fresnel, strength), batch.reflectance, i);
    store(lerp(grey(load(batch.reflectance[3], i)), fresnel, strength), batch.film_f90, i);
  }
}

RC_SIMD_END
