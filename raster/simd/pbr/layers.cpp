// The layers of a material, under the lights and the environment. Each loop is short, so that its
// iterations overlap.
#include <cmath>
#include <numbers>

#include "raster/simd/pbr/batch.h"
#include "raster/simd/pbr/brdf.h"
#include "raster/simd/pbr/lookups.h"
#include "raster/simd/stages/light_recorder.h"

RC_SIMD_BEGIN
namespace {

// A perfect mirror would never catch a point of light. But a glint must not hide what is behind a
// clear pane, so glass may be smoother.
RC_INLINE float least_roughness(const PbrBatch& batch) {
  return batch.is_glass() ? 0.005F : 0.045F;
}

RC_INLINE void accumulate(const Vec3& term, Register& sum, int i) {
  store(load_vec3(sum, i) + term, sum, i);
}

struct Angles {
  Vec3 n, l, v, h;
  Float nl, nv, vh;
};

RC_INLINE Angles angles_of(const PbrBatch& batch, const Lobe& lobe, const Register& incidence,
                           int i) {
  const Vec3 n = load_vec3(lobe.normal, i);
  const Vec3 l = load_vec3(incidence, i);
  const Vec3 v = load_vec3(batch.view, i);
  const Vec3 h = normalize(l + v);
  return {n, l, v, h, max(dot(n, l), 0.0F), load(lobe.normal[3], i), dot(v, h)};
}

// A distribution times pi, and a visibility.
struct Facets {
  Float d, v;

  RC_INLINE Float product() const { return d * v; }
};

RC_INLINE Facets microfacets(const PbrBatch& batch, const Lobe& lobe, const Angles& a, int i) {
  const Float alpha2 = squared(squared(max(load(lobe.roughness, i), least_roughness(batch))));
  return {d_ggx(a.n, a.h, alpha2), v_smith(a.nl, a.nv, alpha2)};
}

RC_INLINE Facets base_facets(const PbrBatch& batch, const Angles& a, int i) {
  if (!batch.is_anisotropic()) return microfacets(batch, batch.base, a, i);
  const Float across = squared(max(load(batch.base.roughness, i), least_roughness(batch)));
  const Alphas alphas{across + (1.0F - across) * squared(load(batch.grain[3], i)), across};
  const Vec3 t = load_vec3(batch.grain, i);
  const Vec3 b = cross(a.n, t);
  const auto local = [&](const Vec3& d, Float cosine) RC_LAMBDA {
    return Vec3{dot(t, d), dot(b, d), cosine};
  };
  return {d_ggx(local(a.h, dot(a.n, a.h)), alphas),
          v_smith(local(a.l, a.nl), local(a.v, a.nv), alphas)};
}

RC_INLINE Float sheen_roughness(const PbrBatch& batch, int i) {
  return batch.scalar(batch.plan.factors.sheen_roughness, PbrRole::sheen_roughness, alpha_channel,
                      i);
}

RC_INLINE Facets fibres(const PbrBatch& batch, const Angles& a, int i) {
  const Float alpha = squared(max(sheen_roughness(batch, i), least_sheen_roughness));
  return {d_charlie(dot(a.n, a.h), alpha), v_ashikhmin(a.nl, a.nv)};
}

RC_INLINE Vec3 base_fresnel(const PbrBatch& batch, Float schlick, int i) {
  return lerp(load_vec3(batch.reflectance, i), batch.f90(i), schlick);
}

// What a non-metal does not reflect.
RC_INLINE Float entering_share(const PbrBatch& batch, Float schlick, int i) {
  const Float f0 = load(batch.dielectric_f0, i);
  return 1.0F - (f0 + (load(batch.dielectric_f90, i) - f0) * schlick);
}

RC_INLINE Float coat_fresnel(Float nv) { return 0.04F + 0.96F * f_schlick(nv); }

void record_terms(const PbrBatch& batch, PbrLayer layer, const Lobe& lobe, int light,
                  const Register& incidence) {
  const LightRecorder record(*batch.probe);
  const int i = record.first();
  const Angles a = angles_of(batch, lobe, incidence, i);
  if (!record.begin({light, layer}, dot(a.n, load_vec3(incidence, i)))) return;
  const Facets facets = layer == PbrLayer::sheen  ? fibres(batch, a, i)
                        : layer == PbrLayer::base ? base_facets(batch, a, i)
                                                  : microfacets(batch, lobe, a, i);
  record(LightTerm::n_dot_h, dot(a.n, a.h));
  record(LightTerm::n_dot_v, a.nv);
  record(LightTerm::v_dot_h, a.vh);
  record(LightTerm::D, facets.d * std::numbers::inv_pi_v<float>);
  if (layer == PbrLayer::base) record(LightTerm::F, base_fresnel(batch, f_schlick(a.vh), i));
  if (layer == PbrLayer::transmission)
    record(LightTerm::F, grey(entering_share(batch, f_schlick(a.vh), i)));
  if (layer == PbrLayer::clearcoat) record(LightTerm::F, grey(coat_fresnel(a.nv)));
  record(LightTerm::G, facets.v * 4.0F * a.nl * a.nv);
}

// Adds brdf(angles, i) * N.L of each light, where `brdf` includes the factor pi. A light
// that is transmitted counts as its mirror image in the surface.
template <class Brdf>
RC_INLINE void add_lights(const PbrBatch& batch, PbrLayer layer, const Lobe& lobe, Register& sum,
                          Brdf brdf) {
  Register incidence;
  for (int light = 0; light < std::ssize(batch.plan.lights); ++light) {
    const Vec3 color = broadcast(batch.plan.lights[light].color);
    find_incidence(batch, light, incidence);
    for (int i = 0; layer == PbrLayer::transmission && i < batch.count; i += lanes) {
      const Vec3 n = load_vec3(lobe.normal, i);
      accumulate(n * (-2.0F * dot(n, load_vec3(incidence, i))), incidence, i);
    }
    for (int i = 0; i < batch.count; i += lanes) {
      const Angles angles = angles_of(batch, lobe, incidence, i);
      accumulate(brdf(angles, i) * color * (angles.nl * load(incidence[3], i)), sum, i);
    }
    if (batch.probe != nullptr) record_terms(batch, layer, lobe, light, incidence);
  }
}

// A pixel holds a spread of normals, which is as good as roughness (Kaplanyan and others, 2016).
// Without this, a sun in the environment would sparkle on a curved mirror.
RC_INLINE Float roughness_over_pixel(const Vec3& n, Float roughness) {
  const Vec3 across =
      n - Vec3{swap_quad_columns(n.x), swap_quad_columns(n.y), swap_quad_columns(n.z)};
  const Vec3 down = n - Vec3{swap_quad_rows(n.x), swap_quad_rows(n.y), swap_quad_rows(n.z)};
  const Float variance = min(0.0625F * (dot(across, across) + dot(down, down)), 0.02F);
  return root(root(squared(squared(roughness)) + variance));
}

// The environment as a lobe sees it, less what is occluded.
void gather_specular(const PbrBatch& batch, const Lobe& lobe, Register& out) {
  const EnvironmentStore* environment = batch.plan.environment.get();
  const mat3 to_environment = batch.plan.eye_to_environment;
  for (int i = 0; environment != nullptr && i < batch.count; i += lanes) {
    const Vec3 n = load_vec3(lobe.normal, i);
    const Vec3 v = load_vec3(batch.view, i);
    const Float roughness = load(lobe.roughness, i);
    // A rough lobe leans toward the normal (Lagarde and de Rousiers, 2014).
    const Float smoothness = 1.0F - squared(roughness);
    const Float lean = smoothness * (root(smoothness) + squared(roughness));
    store(to_environment * lerp(n, n * (2.0F * dot(n, v)) - v, lean), out, i);
    store(roughness_over_pixel(n, roughness), out[3], i);
  }
  const Vec3 ambient = broadcast(batch.plan.ambient);
  for (int i = 0; i < batch.count; i += lanes) {
    Vec3 light = ambient * load(batch.radiance[3], i);
    if (environment != nullptr) {
      light = light * look_up_specular(*environment, load_vec3(out, i), load(out[3], i));
    }
    store(light, out, i);
  }
}

void gather_diffuse(const PbrBatch& batch, Register& out) {
  const EnvironmentStore* environment = batch.plan.environment.get();
  const mat3 to_environment = batch.plan.eye_to_environment;
  const Vec3 ambient = broadcast(batch.plan.ambient);
  for (int i = 0; i < batch.count; i += lanes) {
    Vec3 light = ambient * load(batch.radiance[3], i);
    if (environment != nullptr) {
      light = light * look_up_level(*environment, Environment::level_count - 1,
                                    to_environment * load_vec3(batch.base.normal, i));
    }
    store(light, out, i);
  }
}

// Lights that are behind glass. What is left in `transmittance` is for all else that is behind it.
void transmit(PbrBatch& batch) {
  Lobe lobe;
  const Float narrowing = std::sqrt(batch.plan.scattering);
  for (int i = 0; i < batch.count; i += lanes) {
    store(load_words(batch.base.normal, i), lobe.normal, i);
    store(load(batch.base.roughness, i) * narrowing, lobe.roughness, i);
  }
  add_lights(
      batch, PbrLayer::transmission, lobe, batch.radiance, [&](const Angles& a, int i) RC_LAMBDA {
        return load_vec3(batch.transmittance, i) * (entering_share(batch, f_schlick(a.vh), i) *
                                                    microfacets(batch, lobe, a, i).product());
      });
  for (int i = 0; i < batch.count; i += lanes) {
    store(load_vec3(batch.transmittance, i) * load(batch.transmittance[3], i), batch.transmittance,
          i);
  }
}

// An outer layer lets `passed` of the light from within through, and adds its own.
RC_INLINE void cover(PbrBatch& batch, Float passed, const Vec3& added, int i) {
  store(load_vec3(batch.radiance, i) * passed + added, batch.radiance, i);
  if (batch.is_glass()) store(load_vec3(batch.transmittance, i) * passed, batch.transmittance, i);
}

}  // namespace

void orient(const PbrBatch& batch, std::size_t input, Lobe& lobe) {
  const Register& normals = *batch.inputs[input];
  for (int i = 0; i < batch.count; i += lanes) {
    const Vec3 n = normalize(load_vec3(normals, i));
    store(n, lobe.normal, i);
    store(max(abs(dot(n, load_vec3(batch.view, i))), 1e-4F), lobe.normal[3], i);
  }
}

void light_base(PbrBatch& batch) {
  Register mirrored;
  Register scattered;
  Lobe bent;
  if (batch.is_anisotropic()) bend_along_grain(batch, bent);
  gather_specular(batch, batch.is_anisotropic() ? bent : batch.base, mirrored);
  gather_diffuse(batch, scattered);
  const Footprint* table = batch.plan.albedos->specular.data();
  for (int i = 0; i < batch.count; i += lanes) {
    const Albedos albedos =
        look_up_albedos(table, load(batch.base.normal[3], i), load(batch.base.roughness, i));
    const Vec3 f0 = load_vec3(batch.reflectance, i);
    const Vec3 once = f0 * albedos.of_f0 + batch.f90(i) * albedos.of_f90;
    // Light that bounces between facets makes up what one bounce loses (Turquin, 2019).
    const Vec3 specular = once + once * f0 * (1.0F / (albedos.of_f0 + albedos.of_f90) - 1.0F);
    const Float entering = 1.0F - (load(batch.dielectric_f0, i) * albedos.of_f0 +
                                   load(batch.dielectric_f90, i) * albedos.of_f90);
    store(specular * load_vec3(mirrored, i), batch.radiance, i);
    accumulate(load_vec3(batch.diffuse, i) * load_vec3(scattered, i) * entering, batch.radiance, i);
    if (batch.is_glass()) store(entering, batch.transmittance[3], i);
  }
  add_lights(batch, PbrLayer::base, batch.base, batch.radiance,
             [&](const Angles& a, int i) RC_LAMBDA {
               const Float schlick = f_schlick(a.vh);
               return load_vec3(batch.diffuse, i) * entering_share(batch, schlick, i) +
                      base_fresnel(batch, schlick, i) * base_facets(batch, a, i).product();
             });
  if (batch.is_glass()) transmit(batch);
}

void add_sheen(PbrBatch& batch) {
  const PbrFactors& factors = batch.plan.factors;
  Register white;  // what white fibres would reflect, and then their albedo
  gather_diffuse(batch, white);
  const Footprint* table = batch.plan.albedos->sheen.data();
  for (int i = 0; i < batch.count; i += lanes) {
    const Float albedo =
        look_up_albedos(table, load(batch.base.normal[3], i), sheen_roughness(batch, i)).of_f0;
    store(load_vec3(white, i) * albedo, white, i);
    store(albedo, white[3], i);
  }
  add_lights(batch, PbrLayer::sheen, batch.base, white,
             [&](const Angles& a, int i) RC_LAMBDA { return grey(fibres(batch, a, i).product()); });
  for (int i = 0; i < batch.count; i += lanes) {
    const Vec3 color = batch.color(factors.sheen_color, PbrRole::sheen_color, i);
    cover(batch, 1.0F - largest(color) * load(white[3], i), color * load_vec3(white, i), i);
  }
}

void add_clearcoat(PbrBatch& batch) {
  const PbrFactors& factors = batch.plan.factors;
  Lobe coat;
  orient(batch, pbr_input::clearcoat_normal, coat);
  for (int i = 0; i < batch.count; i += lanes) {
    store(batch.scalar(factors.clearcoat_roughness, PbrRole::clearcoat_roughness, green, i),
          coat.roughness, i);
  }
  Register mirrored;
  gather_specular(batch, coat, mirrored);
  add_lights(batch, PbrLayer::clearcoat, coat, mirrored, [&](const Angles& a, int i) RC_LAMBDA {
    return grey(microfacets(batch, coat, a, i).product());
  });
  for (int i = 0; i < batch.count; i += lanes) {
    const Float weight = batch.scalar(factors.clearcoat, PbrRole::clearcoat, red, i) *
                         coat_fresnel(load(coat.normal[3], i));
    cover(batch, 1.0F - weight, load_vec3(mirrored, i) * weight, i);
  }
}

RC_SIMD_END
