// What shows through glass: KHR_materials_transmission, _volume and _dispersion.
#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "raster/simd/pbr/batch.h"
#include "raster/simd/pbr/brdf.h"
#include "raster/simd/pbr/srgb.h"
#include "raster/simd/stages/shader_lookup.h"

RC_SIMD_BEGIN
namespace {

// By Snell's law, from the fragment to where its ray leaves the volume.
RC_INLINE Vec3 path_through(const PbrBatch& batch, float ior, int i) {
  const float eta = 1 / ior;
  const Vec3 n = load_vec3(batch.base.normal, i);
  const Vec3 v = load_vec3(batch.view, i);
  const Float nv = dot(n, v);
  const Vec3 ray = n * (eta * nv - root(1.0F - (eta * eta) * (1.0F - squared(nv)))) - v * eta;
  const Vec3 in_volume = batch.plan.eye_to_volume * ray;
  return ray * (batch.scalar(batch.plan.factors.thickness, PbrRole::thickness, green, i) *
                inverse_sqrt(max(dot(in_volume, in_volume), tiny)));
}

RC_INLINE Float coverage_of(const PbrBatch& batch, int i) {
  const Float alpha = load(batch.diffuse[3], i);
  return batch.plan.alpha_cutoff ? or_zero(alpha >= *batch.plan.alpha_cutoff, 1.0F) : alpha;
}

RC_INLINE Vec3 transmittance_of(const PbrBatch& batch, int i) {
  return batch.is_glass() ? load_vec3(batch.transmittance, i) : grey(0.0F);
}

void write_blended(const PbrBatch& batch, Register& out) {
  const PbrOutput output = batch.plan.output;
  for (int i = 0; i < batch.count; i += lanes) {
    const Vec3 own = load_vec3(batch.radiance, i);
    const Float alpha = coverage_of(batch, i);
    const Vec3 on_black = encode_srgb(own);
    const Vec3 filter =
        lerp(grey(1.0F), encode_srgb(own + transmittance_of(batch, i)) - on_black, alpha);
    store(output == PbrOutput::glass_filter ? to_color(filter, alpha)
          : output == PbrOutput::glass_tint ? to_color(filter - grey(least(filter)), alpha)
                                            : to_color(on_black * alpha, 1.0F - least(filter)),
          out, i);
  }
}

// A place in the picture behind: s, t, the level of detail, and the blur's width in heights.
void find_exits(const PbrBatch& batch, std::optional<float> ior, Register& out) {
  const PbrPlan& plan = batch.plan;
  const auto height = static_cast<float>(plan.behind->size.y);
  const mat4 to_picture = plan.eye_to_behind;
  for (int i = 0; i < batch.count; i += lanes) {
    Vec3 exit = load_vec3(*batch.inputs[pbr_input::position], i);
    if (ior) exit = exit + path_through(batch, *ior, i);
    const Words at = to_picture * Words{exit.x, exit.y, exit.z, 1.0F};
    const Float inverse = 1.0F / max(at.w3, tiny);
    const Float blur = squared(load(batch.base.roughness, i)) * (ior ? plan.scattering / 4 : 0);
    store(Words{clamp(at.w0 * inverse, 0.0F, 1.0F), clamp(at.w1 * inverse, 0.0F, 1.0F),
                0.5F * log2(1.0F + squared(blur * height)), blur},
          out, i);
  }
}

void record_behind(Probe& probe, const Register& exits, const Register& texels) {
  const auto own = [&](const Plane& plane) { return plane.values[probe.lane()]; };
  probe.fragment().lookups.push_back(
      {.name = "behind",
       .coordinates = {own(exits[0]), own(exits[1]), 0},
       .level_of_detail = own(exits[2]),
       .texel = {own(texels[0]), own(texels[1]), own(texels[2]), own(texels[3])}});
}

// In linear light. Without an index of refraction, the ray is neither bent nor scattered. One
// lookup in a coarse level would show its texels, so a blur takes four.
void look_behind(const PbrBatch& batch, std::optional<float> ior, Register& out) {
  for (Plane& plane : out) std::fill_n(plane.values.begin(), batch.count, 0.0F);
  if (!batch.plan.behind) return;
  const TexturePlan& picture = *batch.plan.behind;
  Register exits;
  find_exits(batch, ior, exits);

  static constexpr std::array<std::array<float, 2>, 4> corners{
      {{-0.5F, -0.5F}, {0.5F, -0.5F}, {-0.5F, 0.5F}, {0.5F, 0.5F}}};
  const bool blurs = ior && batch.plan.factors.roughness * batch.plan.scattering > 0;
  const float aspect = static_cast<float>(picture.size.y) / static_cast<float>(picture.size.x);
  const Float weight = blurs ? 0.25F : 1.0F;
  Register tap;
  for (const std::array<float, 2>& corner : std::span(corners).first(blurs ? 4 : 1)) {
    for (int i = 0; i < batch.count; i += lanes) {
      store(load(exits[0], i) + load(exits[3], i) * (corner[0] * aspect), tap[0], i);
      store(load(exits[1], i) + load(exits[3], i) * corner[1], tap[1], i);
    }
    look_up(picture, {.kind = shader::LookupKind::level},
            {&tap[0], &tap[1], nullptr, nullptr, &exits[2]}, batch.count, tap);
    for (int c = 0; c < 4; ++c) {
      for (int i = 0; i < batch.count; i += lanes)
        store(load(out[c], i) + load(tap[c], i) * weight, out[c], i);
    }
  }
  if (batch.probe != nullptr) record_behind(*batch.probe, exits, out);
}

// Each channel has a ray of its own under dispersion, and so an alpha of its own.
void gather_behind(const PbrBatch& batch, Register& colors, Register& alphas) {
  const PbrFactors& factors = batch.plan.factors;
  const float spread = factors.thickness > 0 ? (factors.ior - 1) * factors.dispersion / 40 : 0;
  const std::array iors{std::max(factors.ior - spread, 1.0F), factors.ior, factors.ior + spread};
  Register texels;
  for (int c = 0; c < 3; ++c) {
    if (c == 0 || spread > 0) look_behind(batch, iors[c], texels);
    std::copy_n(texels[c].values.begin(), batch.count, colors[c].values.begin());
    std::copy_n(texels[3].values.begin(), batch.count, alphas[c].values.begin());
  }
}

// What a premultiplied texel shows on a white page. Both colours are linear.
RC_INLINE Float over_white(Float color, Float alpha) {
  return select(alpha > 0.999F, color, decode_srgb(min(encode_srgb(color) + (1.0F - alpha), 1.0F)));
}

// One alpha cannot filter three channels. It is that of the darkest, and the colour makes up the
// rest, so that the pixel is right on a white page.
void write_refracted(const PbrBatch& batch, Register& out) {
  const PbrPlan& plan = batch.plan;
  Register colors, alphas, straight;
  gather_behind(batch, colors, alphas);
  const bool has_page = !plan.behind || !plan.behind->is_opaque();
  const bool is_blended = !plan.is_opaque && !plan.alpha_cutoff;
  if (is_blended) look_behind(batch, std::nullopt, straight);
  for (int i = 0; i < batch.count; i += lanes) {
    const auto shown = [&](const Vec3& behind) RC_LAMBDA {
      return encode_srgb(load_vec3(batch.radiance, i) + transmittance_of(batch, i) * behind);
    };
    const Vec3 behind = load_vec3(colors, i);
    Vec3 color = shown(behind);
    Float alpha = 1.0F;
    if (has_page) {
      const Vec3 a = load_vec3(alphas, i);
      const Vec3 on_white =
          shown({over_white(behind.x, a.x), over_white(behind.y, a.y), over_white(behind.z, a.z)});
      const Float clear = max(least(on_white - color), 0.0F);
      color = on_white - grey(clear);
      alpha = 1.0F - clear;
    }
    const Float coverage = coverage_of(batch, i);
    if (is_blended) {
      color = lerp(encode_srgb(load_vec3(straight, i)), color, coverage);
      alpha = alpha * coverage + load(straight[3], i) * (1.0F - coverage);
    }
    store(to_color(color, or_zero(coverage > 0.0F, max(alpha, 1.0F / 255))), out, i);
  }
}

}  // namespace

// Beer's law.
void attenuate(PbrBatch& batch) {
  const PbrFactors& factors = batch.plan.factors;
  const vec3 left = factors.attenuation_color;
  const float per_length = 1 / std::max(factors.attenuation_distance, 1e-30F);
  if (left == vec3(1) || per_length == 0) return;
  for (int i = 0; i < batch.count; i += lanes) {
    const Vec3 path = path_through(batch, factors.ior, i);
    const Float distances = min(root(dot(path, path)) * per_length, 1e6F);
    store(load_vec3(batch.transmittance, i) *
              Vec3{power(left.r, distances), power(left.g, distances), power(left.b, distances)},
          batch.transmittance, i);
  }
}

void write_glass(const PbrBatch& batch, Register& out) {
  (batch.plan.output == PbrOutput::refracted ? write_refracted : write_blended)(batch, out);
}

RC_SIMD_END
