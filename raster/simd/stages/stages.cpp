// Runs a program over a batch. The stages that are only a line of arithmetic are all here.
#include <numbers>

#include "raster/simd/stages/stages.h"
#include "raster/simd/textures/level_of_detail.h"
#include "raster/simd/tiles/depth_stencil.h"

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
    for (std::ptrdiff_t block = 0; block < count; block += block_pixels) {
      for (int k = 0; k < block_pixels; k += lanes) {  // unrolled
        const std::ptrdiff_t i = block + k;
        store(f(load_color(a, i), load_color(b, i), load_color(c, i)), out, i);
      }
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
    const Float c = abs(load(r.a[0], i));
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

void sprite_coordinates(bool is_point, const Operands& r) {
  for (int i = 0; i < r.count; i += lanes) {
    store(is_point ? Vec3{load(r.a[0], i), load(r.a[1], i), 0.0F} : load_vec3(r.b, i), r.out, i);
  }
}

RC_INLINE void run_stage(const FragmentBatch& batch, const Stage& stage, const Operands r) {
  const Uniforms& uniforms = batch.state.uniforms;
  const auto texture = [&]() -> const TexturePlan& { return uniforms.textures[stage.index]; };
  switch (stage.op) {
    case Op::uniform:
      return r.colors([c = broadcast(uniforms.colors[stage.index])](Color, Color, Color)
                          RC_LAMBDA { return c; });
    case Op::barycentrics: return find_barycentrics(batch, r.out);
    case Op::interpolate: return interpolate(batch, stage, r.a, r.out);
    case Op::interpolate_colors: return interpolate_colors(batch, stage, r.a, r.out);
    case Op::flat_colors: return copy_flat(batch, stage, r.out);
    case Op::destination: return load_destination(batch, stage.index, r.out);
    case Op::destination_floats: return load_floats(batch, stage.index, r.out);

    case Op::project: return project(r);
    case Op::sprite: return sprite_coordinates(batch.face.shape == PolygonMode::point, r);
    case Op::project_to_cube: return project_to_cube(texture(), r.a, r.count, r.out);
    case Op::footprint: return find_footprint(texture(), r.a, r.count, r.out);
    case Op::implicit_lod: return implicit_lod(texture(), r.a, r.count, r.out);
    case Op::explicit_lod: return explicit_lod(texture(), r.a[3], r.count, r.out);
    case Op::sample:
      return sample({texture(), r.a, r.count}, &r.b != &r.out ? &r.b : nullptr, r.out);
    case Op::sample_along: return sample_along({texture(), r.a, r.count}, r.b, r.c, r.out);
    case Op::antialias: return antialias(batch, r.a, r.out);
    case Op::fog: return fog_share(uniforms.fog, r);
    case Op::perturb_normal:
      return perturb_normal(r.a, r.b, r.c, r.d, stage.index != 0, r.count, r.out);
    case Op::face_viewer: return face_viewer(batch, r.a, r.out);
    case Op::shadow:
      return find_visibility(uniforms.lighting[0].shadows[stage.index], r.a, r.b, r.count,
                             r.out[0]);
    case Op::light:
      return light(uniforms.lighting[0], {r.a, r.b, r.c, r.d}, r.count, r.out, batch.job.probe);
    case Op::pbr:
      return shade_pbr(uniforms.pbr, stage, batch.tile.registers.data(), r.count, batch.job.probe);

    case Op::shade: return shade_fragments(batch, r.a);
    case Op::shader_color:
    case Op::shader_words: return take_shader_output(batch, stage, r.out);
    case Op::shader_eye: return find_shader_eye(batch, r.out);
    case Op::shader_discard: return discard_as_shaded(batch);
    case Op::shader_depth_stencil: return test_shader_depths(batch);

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
    case Op::logic_op:
      return r.colors([op = batch.state.writes.logic_op](Color x, Color y, Color)
                          RC_LAMBDA { return from_rgba8(logic_op(op, to_rgba8(x), to_rgba8(y))); });

    case Op::to_floats:
      for (int i = 0; i < r.count; i += lanes) store(to_floats(load_color(r.a, i)), r.out, i);
      return;
    case Op::clamp_floats: return clamp_floats(r.a, stage.index != 0, r.count, r.out);
    case Op::opaque_floats:
      for (int i = 0; i < r.count; i += lanes)
        store(Words{load(r.a[0], i), load(r.a[1], i), load(r.a[2], i), 1.0F}, r.out, i);
      return;
    case Op::blend_floats: return blend_floats(batch, stage.index, {r.a, r.b, r.c}, r.out);

    case Op::discard_uncovered: return discard_uncovered(batch, r.a);
    case Op::alpha_to_coverage: return alpha_to_coverage(batch, r.a);
    case Op::alpha_test: return test_alpha(batch, r.a);
    case Op::late_depth_stencil:
      return test_late(batch.needs_late_tests ? batch.face.late : Tests{},
                       {batch.job.pass, batch.draw, batch.tile}, batch.pieces,
                       batch.is_one_primitive, batch.job.probe);
    case Op::store_gbuffer: return store_gbuffer(batch, r.a, r.b[stage.index]);
    case Op::interpolate_gbuffer: return interpolate_gbuffer(batch, stage.index, r.a);
    case Op::store: return store_colors(batch, stage.index, r.a);
    case Op::store_words: return store_channels(batch, stage.index, LogicOp::copy, r.a);
    case Op::store_by_logic_op:
      return store_channels(batch, stage.index, batch.state.writes.logic_op, r.a);
    case Op::store_clear_value: return store_clear_value(batch, stage.index);
    case Op::record: return batch.job.probe->record(uniforms.notes[stage.index], r.a, r.b, r.c);
  }
}

void run_stages(const FragmentBatch& batch, std::span<const Stage> stages) {
  Register* registers = batch.tile.registers.data();
  const int count = batch.lane_count();
  for (const Stage& stage : stages) {
    run_stage(batch, stage,
              {registers[stage.in[0]], registers[stage.in[1]], registers[stage.in[2]],
               registers[stage.in[3]], registers[stage.out], count});
  }
}

}  // namespace

void run_program(FragmentBatch batch) {
  const std::span<const Stage> stages = batch.state.program->stages;
  if (batch.last_sample == 0 || !batch.state.program->reads_destination)
    return run_stages(batch, stages);
  run_stages(batch, stages.first(batch.state.program->per_sample));
  for (int sample = 0; sample < most_samples; ++sample) {
    batch.first_sample = batch.last_sample = sample;
    run_stages(batch, stages.subspan(batch.state.program->per_sample));
  }
}

RC_SIMD_END
