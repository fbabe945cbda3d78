// The work is cut into short loops over the whole batch: one long loop would wait on its own chain
// of roots and polynomials, where short ones overlap their iterations.
#include "raster/simd/stages/stages.h"

#include <numbers>

#include "raster/simd/stages/light_recorder.h"

RC_SIMD_BEGIN
namespace {

struct LightingState {
  Register& normal;    // N
  Register& view;      // V, and then N.V
  Register& diffuse;   // the sum so far, with the ambient terms
  Register& ambient;   // unless only one of the two is tracked: then they are summed here
  Register& specular;  // the sum so far
  Register& incoming;  // for one light: L, and then its weight, which is 0 behind the surface
  int count;
  bool parts_ambient;
  std::span<const int> lit;  // the first lane of each vector that the light reaches
};

void begin_lighting(const LightingPlan& plan, const LightingInputs& in, LightingState s) {
  const Vec3 ambient = broadcast(plan.ambient);
  const bool normalizes = plan.normalizes, local_viewer = plan.local_viewer;
  const Float side = plan.side;
  for (int i = 0; i < s.count; i += lanes) {
    const Vec3 normal = load_vec3(in.normal, i);
    const Float scale = normalizes ? side * inverse_sqrt(max(dot(normal, normal), tiny)) : side;
    store(normal * scale, s.normal, i);
    if (s.parts_ambient) store(Vec3{0.0F, 0.0F, 0.0F}, s.diffuse, i);
    store(ambient, s.parts_ambient ? s.ambient : s.diffuse, i);
  }
  if (!plan.highlight) return;
  for (int i = 0; i < s.count; i += lanes) {
    const Vec3 position = load_vec3(in.position, i);
    const Vec3 view = local_viewer ? position * -inverse_sqrt(max(dot(position, position), tiny))
                                   : Vec3{0.0F, 0.0F, 1.0F};
    store(view, s.view, i);
    store(dot(load_vec3(s.normal, i), view), s.view[3], i);
    store(Vec3{0.0F, 0.0F, 0.0F}, s.specular, i);
  }
}

// `visibility` is read only if the light has a shadow.
void add_diffuse(const PlannedLight light, const Register& position, const Plane& visibility,
                 LightingState s) {
  const bool has_ambient = light.ambient != vec3(0);
  for (int i = 0; i < s.count; i += lanes) {
    Vec3 toward = broadcast(light.position);
    Float weight = 1.0F;
    if (!light.is_directional) {
      toward = toward - load_vec3(position, i);
      const Float square = max(dot(toward, toward), tiny);
      const Float inverse = inverse_sqrt(square);
      toward = toward * inverse;
      if (const auto& k = light.attenuation) {
        weight = 1.0F / (k->x + k->y * (square * inverse) + k->z * square);
      }
    }
    if (const auto& spot = light.spot) {
      const Float cosine = -dot(toward, broadcast(spot->direction));
      weight = select(cosine >= spot->cutoff, weight * power(cosine, spot->exponent), 0.0F);
    }
    const Float nl = dot(load_vec3(s.normal, i), toward);
    const Vec3 ambient = broadcast(light.ambient) * weight;
    if (light.shadow >= 0) weight = weight * load(visibility, i);
    Vec3 sum = load_vec3(s.diffuse, i) + broadcast(light.diffuse) * (weight * max(nl, 0.0F));
    if (has_ambient && !s.parts_ambient) sum = sum + ambient;
    if (has_ambient && s.parts_ambient) store(load_vec3(s.ambient, i) + ambient, s.ambient, i);
    store(sum, s.diffuse, i);
    store(toward, s.incoming, i);
    store(select(nl > 0.0F, weight, 0.0F), s.incoming[3], i);
  }
}

std::span<const int> find_lit(const LightingState& s, bool takes_all, std::span<int> firsts) {
  std::size_t count = 0;
  for (int i = 0; i < s.count; i += lanes) {
    firsts[count] = i;
    count += takes_all || bits_of(!(load(s.incoming[3], i) == 0.0F)) != 0 ? 1 : 0;
  }
  return firsts.first(count);
}

// Replaces L with the cosines that the highlight needs: R.V; or N.H, V.H and N.L.
void find_cosines(Highlight highlight, LightingState s) {
  for (const int i : s.lit) {
    const Vec3 toward = load_vec3(s.incoming, i);
    const Vec3 view = load_vec3(s.view, i);
    const Float nl = dot(load_vec3(s.normal, i), toward);
    const Float nv = load(s.view[3], i);
    if (highlight == Highlight::phong) {
      store(2.0F * nl * nv - dot(toward, view), s.incoming[0], i);
      continue;
    }
    const Vec3 half = toward + view;
    const Float square = max(dot(half, half), tiny);
    const Float inverse = inverse_sqrt(square);
    store(Vec3{(nl + nv) * inverse, 0.5F * square * inverse, nl}, s.incoming, i);
  }
}

RC_INLINE void add_specular(const Vec3& term, const LightingState& s, int i) {
  store(load_vec3(s.specular, i) + term, s.specular, i);
}

void add_power_highlight(const LightingPlan& plan, const vec3 color, LightingState s) {
  const float shininess = plan.shininess;
  const float most = plan.normalizes ? 0 : 40;  // a long normal takes N.H past 1
  for (const int i : s.lit) {
    const Float strength = load(s.incoming[3], i) * power(load(s.incoming[0], i), shininess, most);
    add_specular(broadcast(color) * strength, s, i);
  }
}

constexpr float grazing = 1e-4F;  // the least cosine that is divided by

// Beckmann's distribution is scale() * shape(N.H).
struct Beckmann {
  float sharpness;

  explicit Beckmann(float roughness) : sharpness(1 / std::max(roughness * roughness, 1e-12F)) {}
  float scale() const { return sharpness / 4; }

  RC_INLINE Float shape(Float nh) const {
    const Float secant2 = 1.0F / (nh * nh);
    const Float falloff = (1.0F - secant2) * (sharpness * std::numbers::log2e_v<float>);
    // exp2 never reaches 0, and secant2 can be huge.
    return select(falloff > -40.0F, exp2(falloff) * (secant2 * secant2), 0.0F);
  }
};

// After find_cosines().
struct Cosines {
  Float nh, vh, nl, nv;

  RC_INLINE Cosines(const LightingState& s, int i)
      : nh(max(load(s.incoming[0], i), grazing)),
        vh(max(load(s.incoming[1], i), grazing)),
        nl(load(s.incoming[2], i)),
        nv(max(load(s.view[3], i), grazing)) {}

  RC_INLINE Float g_over_nv() const { return min(2.0F * nh * min(nl, nv), vh) / (vh * nv); }
};

// Multiplies the light's weight by D * G / N.V.
void apply_microfacets(const Beckmann d, LightingState s) {
  for (const int i : s.lit) {
    const Cosines c(s, i);
    store(load(s.incoming[3], i) * d.scale() * d.shape(c.nh) * c.g_over_nv(), s.incoming[3], i);
  }
}

// For unpolarised light, with the formula's two quotients over one denominator.
RC_INLINE Float fresnel(Float c, float ior) {
  const Float g2 = (ior * ior - 1) + c * c;
  const Float g = g2 * inverse_sqrt(g2);
  const Float above = c * (g + c) - 1.0F;
  const Float below = c * (g - c) + 1.0F;
  const Float ratio = (g - c) / ((g + c) * below);
  return 0.5F * (ratio * ratio) * (above * above + below * below);
}

float ior_of(const LightingPlan& plan) { return std::min(plan.ior, 1e6F); }
float fresnel_head_on(float ior) { return (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1)); }

void add_fresnel_highlight(const LightingPlan& plan, const vec3 color, LightingState s) {
  const float ior = ior_of(plan);
  const float head_on = fresnel_head_on(ior);
  const bool shifts = plan.highlight == Highlight::color_shift;
  const vec3 base = color * plan.specular;
  const vec3 shift = (color - base) / (1 - head_on);
  for (const int i : s.lit) {
    const Float f = fresnel(max(load(s.incoming[1], i), grazing), ior);
    const Float weight = load(s.incoming[3], i);
    add_specular(shifts ? (broadcast(base) + broadcast(shift) * max(f - head_on, 0.0F)) * weight
                        : broadcast(color) * (f * weight),
                 s, i);
  }
}

// Before find_cosines(). Returns whether the light is in front of the surface.
bool record_incidence(Probe& probe, int light, const LightingState& s) {
  const LightRecorder record(probe);
  const int i = record.first();
  return record.begin({light}, dot(load_vec3(s.normal, i), load_vec3(s.incoming, i)));
}

// After it.
void record_highlight(Probe& probe, const LightingPlan& plan, const LightingState& s) {
  const LightRecorder record(probe);
  const int i = record.first();
  if (plan.highlight == Highlight::phong) return record(LightTerm::r_dot_v, load(s.incoming[0], i));
  record(LightTerm::n_dot_h, load(s.incoming[0], i));
  if (plan.highlight == Highlight::blinn_phong) return;
  const Cosines c(s, i);
  const Beckmann d(plan.roughness);
  const Float f = fresnel(c.vh, ior_of(plan));
  record(LightTerm::n_dot_v, c.nv);
  record(LightTerm::v_dot_h, c.vh);
  record(LightTerm::D, d.scale() * d.shape(c.nh));
  record(LightTerm::F, f);
  record(LightTerm::G, c.g_over_nv() * c.nv);
  if (plan.highlight != Highlight::color_shift) return;
  const float head_on = fresnel_head_on(ior_of(plan));
  record(LightTerm::t, max(f - head_on, 0.0F) / (1 - head_on));
}

// For the kinds of tracking other than the usual one.
void tint_one_term(const LightingPlan& plan, const Register& tint, LightingState s) {
  if (plan.tracked == TrackedColor::specular && !plan.highlight) return;
  Register& term = plan.tracked == TrackedColor::ambient    ? s.ambient
                   : plan.tracked == TrackedColor::specular ? s.specular
                                                            : s.diffuse;
  for (int i = 0; i < s.count; i += lanes) {
    const Vec3 color = scaled_rgb(load_color(tint, i)) * (1.0F / fixed_one);
    const Vec3 value = load_vec3(term, i);
    store(plan.tracked == TrackedColor::emission ? value + color : value * color, term, i);
    if (s.parts_ambient) store(load_vec3(s.diffuse, i) + load_vec3(s.ambient, i), s.diffuse, i);
  }
}

void end_lighting(const LightingPlan& plan, const Register& tint, LightingState s, Register& out) {
  const Vec3 emission = broadcast(plan.emission);
  const Float material_alpha = plan.alpha;
  const bool is_tinted = plan.tracked == TrackedColor::ambient_and_diffuse;
  const bool tracks_alpha = is_tinted || plan.tracked == TrackedColor::diffuse;
  if (!is_tinted && plan.tracked != TrackedColor::none) tint_one_term(plan, tint, s);
  const bool has_secondary = plan.highlight && plan.separate_specular;
  const bool adds_specular = plan.highlight && !plan.separate_specular;
  for (int i = 0; i < s.count; i += lanes) {
    Vec3 primary = load_vec3(s.diffuse, i);
    if (is_tinted) primary = primary * scaled_rgb(load_color(tint, i)) * (1.0F / fixed_one);
    const Float alpha =
        tracks_alpha ? high_half(load_color(tint, i).ga) * (1.0F / fixed_one) : material_alpha;
    primary = primary + emission;
    if (adds_specular) primary = primary + load_vec3(s.specular, i);
    store(to_color(primary, alpha), out, i);
    store(has_secondary ? to_color(load_vec3(s.specular, i), 0.0F) : Color{0, 0}, out, i, 1);
  }
}

}  // namespace

void light(const LightingPlan& plan, const LightingInputs& in, int count, Register& out,
           Probe* probe) {
  Register normal, view, diffuse, specular, incoming, ambient;
  Plane visibility;
  const bool parts_ambient =
      plan.tracked == TrackedColor::ambient || plan.tracked == TrackedColor::diffuse;
  std::array<int, batch_size / lanes> lit;
  LightingState state{normal, view, diffuse, ambient, specular, incoming, count, parts_ambient};
  begin_lighting(plan, in, state);
  for (int index = 0; index < std::ssize(plan.lights); ++index) {
    const PlannedLight& source = plan.lights[index];
    if (source.shadow >= 0) {
      find_visibility(plan.shadows[source.shadow], in.position, in.smooth_normal, count,
                      visibility);
    }
    add_diffuse(source, in.position, visibility, state);
    const bool records = probe != nullptr && record_incidence(*probe, index, state);
    if (!plan.highlight || source.specular == vec3(0)) continue;
    state.lit = find_lit(state, records, lit);
    find_cosines(*plan.highlight, state);
    if (records) record_highlight(*probe, plan, state);
    if (plan.highlight == Highlight::phong || plan.highlight == Highlight::blinn_phong) {
      add_power_highlight(plan, source.specular, state);
    } else {
      apply_microfacets(Beckmann(plan.roughness), state);
      add_fresnel_highlight(plan, source.specular, state);
    }
  }
  end_lighting(plan, in.tint, state, out);
}

void perturb_normal(const Register& normal, const Register& tangent, const Register& bitangent,
                    const Register& texel, bool flip_green, int count, Register& out) {
  // Half of 2 * texel - 1, at the fixed-point scale: the sum is normalised later.
  const Float middle = fixed_one / 2.0F;
  const Float green_sign = flip_green ? -1.0F : 1.0F;
  const auto along = [](const Vec3& axis, Float length) RC_LAMBDA {
    return axis * (length * inverse_sqrt(max(dot(axis, axis), tiny)));
  };
  for (int i = 0; i < count; i += lanes) {
    const Vec3 local = scaled_rgb(load_color(texel, i)) - Vec3{middle, middle, middle};
    store(along(load_vec3(tangent, i), local.x) +
              along(load_vec3(bitangent, i), local.y * green_sign) +
              along(load_vec3(normal, i), local.z),
          out, i);
  }
}

RC_SIMD_END
