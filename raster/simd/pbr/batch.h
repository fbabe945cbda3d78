// What the steps of physically based shading hand to each other.
#pragma once

#include <array>

#include "raster/explain/probe.h"
#include "raster/plan/pbr/pbr_plan.h"
#include "raster/simd/color.h"

RC_SIMD_BEGIN

// A specular lobe: the base's, or the clear coat's.
struct Lobe {
  Register normal;  // N, and then |N.V|
  Plane roughness;
};

struct PbrBatch {
  const PbrPlan& plan;
  int count;
  Probe* probe = nullptr;                                // is told each light's terms
  std::array<const Register*, pbr_input::count> inputs;  // null for what the draw lacks

  Register view;  // V
  Lobe base;
  Register diffuse;      // its colour, before Fresnel takes a share; and then the alpha
  Register reflectance;  // f0, and then f90
  Plane dielectric_f0;   // the largest channel
  Plane dielectric_f90;
  Register radiance;  // the sum so far, and then the occlusion

  // Each only for a material that has it.
  Register transmittance;  // and then the share that the surface lets in from all around
  Register film_f90;       // in place of that of `reflectance`
  Register grain;          // the unit tangent along which the lobe is rougher, and the anisotropy

  // NOLINTNEXTLINE(*-member-init): the registers are written before they are read
  PbrBatch(const PbrPlan& of_plan, int fragments) : plan(of_plan), count(fragments) {}

  bool is_glass() const { return plan.factors.transmission > 0; }
  bool is_iridescent() const { return plan.factors.iridescence > 0; }
  bool is_anisotropic() const { return plan.factors.anisotropy > 0; }
  const Register* input(PbrRole role) const { return inputs[pbr_input::of(role)]; }

  // A factor, times one channel of its map or all three.
  RC_INLINE Float scalar(float factor, PbrRole role, int channel, int i) const {
    const Register* texels = input(role);
    if (texels == nullptr) return factor;
    const Pair pair = load<Pair>((*texels)[channel % 2], i);
    return (channel < 2 ? low_half(pair) : high_half(pair)) * (factor / fixed_one);
  }
  RC_INLINE Vec3 color(const vec3& factor, PbrRole role, int i) const {
    const Register* texels = input(role);
    if (texels == nullptr) return broadcast(factor);
    return scaled_rgb(load_color(*texels, i)) * broadcast(factor * (1.0F / fixed_one));
  }

  // Of a non-metal, with `specular` its f90.
  RC_INLINE Vec3 dielectric_color(Float specular, int i) const {
    const Vec3 tint = color(plan.dielectric_f0, PbrRole::specular_color, i);
    return Vec3{min(tint.x, 1.0F), min(tint.y, 1.0F), min(tint.z, 1.0F)} * specular;
  }

  RC_INLINE Vec3 f90(int i) const {
    if (is_iridescent()) return load_vec3(film_f90, i);
    const Float all = load(reflectance[3], i);
    return {all, all, all};
  }
};

enum Channel { red, green, blue, alpha_channel };

// incidence.cpp

// Writes L, and then the share of the light that arrives.
void find_incidence(const PbrBatch& batch, std::size_t index, Register& out);

// layers.cpp

// Fills in a lobe's normal from an input.
void orient(const PbrBatch& batch, std::size_t input, Lobe& lobe);

// Each works on `radiance` and `transmittance`, from the innermost layer out.
void light_base(PbrBatch& batch);
void add_sheen(PbrBatch& batch);
void add_clearcoat(PbrBatch& batch);

// iridescence.cpp

// Mixes a thin film's reflectance into every f0 and f90, and so into the Fresnel term at any angle.
void add_film(PbrBatch& batch, const Register& base_color);

// anisotropy.cpp

void find_grain(PbrBatch& batch);

// The lobe that stands for the base's in the environment.
void bend_along_grain(const PbrBatch& batch, Lobe& bent);

// glass.cpp

// Takes what the volume absorbs from `transmittance`.
void attenuate(PbrBatch& batch);

// From `radiance`, once it is tone-mapped.
void write_glass(const PbrBatch& batch, Register& out);

RC_SIMD_END
