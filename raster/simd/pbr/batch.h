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
  Register transmittance;  // only for glass
  Register radiance;       // the sum so far, and then the occlusion

  // NOLINTNEXTLINE(*-member-init): the registers are written before they are read
  PbrBatch(const PbrPlan& of_plan, int fragments) : plan(of_plan), count(fragments) {}

  bool is_glass() const { return plan.factors.transmission > 0; }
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
};

enum Channel { red, green, blue, alpha_channel };

// Fills in a lobe's normal from an input.
void orient(const PbrBatch& batch, std::size_t input, Lobe& lobe);

// Each works on `radiance` and `transmittance`, from the innermost layer out.
void light_base(PbrBatch& batch);
void add_sheen(PbrBatch& batch);
void add_clearcoat(PbrBatch& batch);

RC_SIMD_END
