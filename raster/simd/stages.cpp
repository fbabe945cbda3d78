// Runs a program over a batch. The stages that are only a line of arithmetic are all here.
#include <numbers>

#include "raster/simd/depth_stencil.h"
#include "raster/simd/interpolation.h"
#include "raster/simd/lighting.h"
#include "raster/simd/output.h"
#include "raster/simd/sampling.h"

RC_SIMD_BEGIN
namespace {

// A stage's registers.
struct Operands {
  const Register &a, &b, &c, &d;
  Register& out;
  int count;

  // out = f(a, b, c), a colour at a time. Loads that `f` ignores are compiled away.
  template <class Function>
  RC_INLINE void colors(const Function& f) const {
    for (int i = 0; i < count; i += lanes) {
      store(f(load_color(a, i), load_color(b, i), load_color(c, i)), out, i);
    }
  }

  // The same, where the channels don't mix.
  template <class Function>
  RC_INLINE void channels(const Function& f) const {
    colors([&](Color x, Color y, Color z) RC_LAMBDA {
      return Color{f(x.rb, y.rb, z.rb), f(x.ga, y.ga, z.ga)};
    });
  }
};

constexpr int fixed_half = (fixed_one + 1) / 2;

RC_INLINE Color dot3(Color x, Color y) {
  const Float half = fixed_one / 2.0F;
  const Vec3 middle{half, half, half};
  const Float product = dot(scaled_rgb(x) - middle, scaled_rgb(y) - middle);
  const Pair grey = to_fixed_twice(product * (4.0F / fixed_one / fixed_one));
  return {grey, grey};
}

// Equations 3.28 to 3.30, as the fog colour's share.
void fog_share(const Fog fog, const Operands& r) {
  const float falloff = -std::numbers::log2e_v<float> * fog.density;
  const float per_distance = 1 / (fog.end - fog.start);
  for (int i = 0; i < r.count; i += lanes) {
    const Float c = load(r.a[0], i);
    const Float f = fog.mode == FogMode::linear
                        ? (fog.end - c) * per_distance
                        : exp2(falloff * (fog.mode == FogMode::exp ? c : c * c * fog.density));
    const Pair share = to_fixed_twice(1.0F - f);
    store(Color{share, as<Pair>(as<Int>(share) & 0xFFFF)}, r.out, i);
  }
}

void project(const Operands& r) {
  for (int i = 0; i < r.count; i += lanes) {
    const Float inverse = 1.0F / load(r.a[3], i);
    store(load_vec3(r.a, i) * inverse, r.out, i);
  }
}

RC_INLINE void run_stage(const Batch& batch, const Stage& stage, const Operands r) {
  const Shading& shading = batch.plan.draw->shading;
  Scratch& scratch = batch.tile.scratch;
  switch (stage.op) {
    case Op::constant:
      return r.colors([c = broadcast(stage.constant)](Color, Color, Color) RC_LAMBDA { return c; });
    case Op::barycentrics: return find_barycentrics(batch, r.out);
    case Op::interpolate: return interpolate(batch, stage, r.a, r.out);
    case Op::interpolate_colors: return interpolate_colors(batch, stage, r.a, r.out);
    case Op::destination: return load_destination(batch, r.out);

    case Op::project: return project(r);
    case Op::sample:
      return sample(*stage.texture, r.a, batch.job.frame.lod_bias, r.count, scratch, r.out);
    case Op::fog: return fog_share(*std::get<FixedFunction>(shading).fog, r);
    case Op::perturb_normal:
      return perturb_normal(r.a, r.b, r.c, r.d, std::get<LightingModel>(shading).flip_green,
                            r.count, r.out);
    case Op::face_viewer: return face_viewer(batch, r.a, r.out);
    case Op::light: return light(batch.plan.lighting, {r.a, r.b, r.c}, r.count, scratch, r.out);

    case Op::secondary:
      for (int i = 0; i < r.count; i += lanes) store(load_color(r.a, i, 1), r.out, i);
      return;
    case Op::alpha_of:
      return r.colors([](Color x, Color, Color) RC_LAMBDA {
        return Color{alpha_twice(x), alpha_twice(x)};
      });
    case Op::invert: return r.channels([](Pair x, Pair, Pair) RC_LAMBDA { return fixed_one - x; });
    case Op::merge:
      return r.colors([](Color x, Color y, Color) RC_LAMBDA {
        return Color{x.rb, as<Pair>(select_bits(0xFFFF, as<Int>(x.ga), as<Int>(y.ga)))};
      });
    case Op::multiply:
      return r.channels([](Pair x, Pair y, Pair) RC_LAMBDA { return multiply_q15(x, y); });
    case Op::add:
      return r.channels([](Pair x, Pair y, Pair) RC_LAMBDA { return saturated_add(x, y); });
    case Op::add_signed:
      return r.channels([](Pair x, Pair y, Pair)
                            RC_LAMBDA { return max(saturated_add(x - fixed_half, y), 0); });
    case Op::subtract:
      return r.channels([](Pair x, Pair y, Pair)
                            RC_LAMBDA { return unsigned_saturated_sub(x, y); });
    case Op::minimum: return r.channels([](Pair x, Pair y, Pair) RC_LAMBDA { return min(x, y); });
    case Op::maximum: return r.channels([](Pair x, Pair y, Pair) RC_LAMBDA { return max(x, y); });
    case Op::dot3: return r.colors([](Color x, Color y, Color) RC_LAMBDA { return dot3(x, y); });
    case Op::mix: return r.channels([](Pair x, Pair y, Pair z) RC_LAMBDA { return mix(x, y, z); });
    case Op::mix_by_alpha:
      return r.colors([](Color x, Color y, Color z)
                          RC_LAMBDA { return mix(x, y, alpha_twice(z)); });

    case Op::alpha_test: return test_alpha(batch, r.a);
    case Op::late_depth_stencil:
      return test_late({batch.plan.draw->ops.stencil, batch.plan.draw->ops.depth}, batch.pieces,
                       batch.tile, batch.job.probe);
    case Op::store: return store_colors(batch, r.a);
    case Op::record: return batch.job.probe->record(stage.note, r.a);
  }
}

}  // namespace

void run_program(const Batch& batch) {
  Register* registers = batch.tile.registers.data();
  for (const Stage& stage : batch.plan.program) {
    run_stage(batch, stage,
              {registers[stage.in[0]], registers[stage.in[1]], registers[stage.in[2]],
               registers[stage.in[3]], registers[stage.out], batch.lane_count()});
  }
}

RC_SIMD_END
