// From a material's factors and texels to its layers, and from their light to a pixel.
#include "raster/simd/stages/stages.h"

#include <algorithm>

#include "raster/simd/pbr/batch.h"
#include "raster/simd/pbr/brdf.h"
#include "raster/simd/pbr/lookups.h"
#include "raster/simd/pbr/srgb.h"

RC_SIMD_BEGIN
namespace {

// Into `diffuse`, where it is split up later.
void read_base_color(PbrBatch& batch) {
  const vec4 factor = batch.plan.factors.base_color;
  const Register* vertex_colors = batch.inputs[pbr_input::vertex_color];
  for (int i = 0; i < batch.count; i += lanes) {
    Vec3 color = batch.color(factor, PbrRole::base, i);
    Float alpha = batch.scalar(factor.a, PbrRole::base, alpha_channel, i);
    if (vertex_colors != nullptr) {
      const Color tint = load_color(*vertex_colors, i);
      color = color * scaled_rgb(tint) * (1.0F / fixed_one);
      alpha = alpha * high_half(tint.ga) * (1.0F / fixed_one);
    }
    store(color, batch.diffuse, i);
    store(batch.plan.is_opaque ? Float(1.0F) : alpha, batch.diffuse[3], i);
  }
}

void read_material(PbrBatch& batch) {
  const PbrFactors factors = batch.plan.factors;
  for (int i = 0; i < batch.count; i += lanes) {
    const Vec3 base = load_vec3(batch.diffuse, i);
    const Float metallic = batch.scalar(factors.metallic, PbrRole::metallic_roughness, blue, i);
    const Float specular = batch.scalar(factors.specular, PbrRole::specular, alpha_channel, i);
    const Vec3 f0 = batch.dielectric_color(specular, i);
    store(largest(f0), batch.dielectric_f0, i);
    store(specular, batch.dielectric_f90, i);
    store(lerp(f0, base, metallic), batch.reflectance, i);
    store(specular + (1.0F - specular) * metallic, batch.reflectance[3], i);

    Vec3 diffuse = base * (1.0F - metallic);
    if (batch.is_glass()) {
      const Vec3 passed =
          diffuse * batch.scalar(factors.transmission, PbrRole::transmission, red, i);
      store(passed, batch.transmittance, i);
      diffuse = diffuse - passed;
    }
    store(diffuse, batch.diffuse, i);
    store(batch.scalar(factors.roughness, PbrRole::metallic_roughness, green, i),
          batch.base.roughness, i);
    const Float open = batch.scalar(1, PbrRole::occlusion, red, i);
    store(1.0F + (open - 1.0F) * factors.occlusion_strength, batch.radiance[3], i);
  }
}

void find_view(PbrBatch& batch) {
  const Register* position = batch.plan.local_viewer ? batch.inputs[pbr_input::position] : nullptr;
  for (int i = 0; i < batch.count; i += lanes) {
    store(position != nullptr ? normalize(load_vec3(*position, i)) * -1.0F : Vec3{0.0F, 0.0F, 1.0F},
          batch.view, i);
  }
}

void add_emission(PbrBatch& batch) {
  const vec3 emission = batch.plan.factors.emission;
  for (int i = 0; i < batch.count; i += lanes) {
    store(load_vec3(batch.radiance, i) + batch.color(emission, PbrRole::emission, i),
          batch.radiance, i);
  }
}

void light_layers(PbrBatch& batch) {
  const PbrFactors& factors = batch.plan.factors;
  orient(batch, pbr_input::normal, batch.base);
  if (batch.is_iridescent()) {
    const Register base_color = batch.diffuse;
    read_material(batch);
    add_film(batch, base_color);
  } else {
    read_material(batch);
  }
  if (batch.is_anisotropic()) find_grain(batch);
  if (batch.is_glass() && factors.thickness > 0) attenuate(batch);
  light_base(batch);
  if (factors.sheen_color != vec3(0)) add_sheen(batch);
  if (factors.emission != vec3(0)) add_emission(batch);
  if (factors.clearcoat > 0) add_clearcoat(batch);
}

void look_at_environment(PbrBatch& batch) {
  const PbrPlan& plan = batch.plan;
  for (int i = 0; i < batch.count; i += lanes) {
    Vec3 light = broadcast(plan.ambient);
    if (plan.environment) {
      const Vec3 direction = plan.eye_to_environment * (load_vec3(batch.view, i) * -1.0F);
      light = light * look_up_level(*plan.environment, 0, direction);
    }
    store(light, batch.radiance, i);
  }
}

void tone_map(PbrBatch& batch) {
  const Float exposure = batch.plan.exposure;
  const bool is_neutral = batch.plan.tone_map == ToneMap::neutral;
  const auto expose = [&](Float x) RC_LAMBDA { return clamp(x * exposure, 0.0F, 1e6F); };
  for (int i = 0; i < batch.count; i += lanes) {
    const Vec3 radiance = load_vec3(batch.radiance, i);
    const Vec3 exposed{expose(radiance.x), expose(radiance.y), expose(radiance.z)};
    store(is_neutral ? tone_map_neutral(exposed) : exposed, batch.radiance, i);
  }
}

void write_color(const PbrBatch& batch, const Register& linear, Register& out) {
  for (int i = 0; i < batch.count; i += lanes) {
    store(to_color(encode_srgb(load_vec3(linear, i)), load(batch.diffuse[3], i)), out, i);
  }
}

}  // namespace

void shade_pbr(const PbrPlan& plan, const Stage& stage, Register* registers, int count,
               Probe* probe) {
  Register& out = registers[stage.out];
  PbrBatch batch(plan, count);
  batch.probe = probe;
  for (std::size_t i = 0; i < pbr_input::count; ++i) {
    batch.inputs[i] = stage.in[i] != stage.out ? &registers[stage.in[i]] : nullptr;
  }
  read_base_color(batch);
  if (plan.output == PbrOutput::unlit) return write_color(batch, batch.diffuse, out);
  find_view(batch);
  if (plan.output == PbrOutput::backdrop) {
    look_at_environment(batch);
  } else {
    light_layers(batch);
  }
  tone_map(batch);
  if (is_glass(plan.output)) return write_glass(batch, out);
  write_color(batch, batch.radiance, out);
}

RC_SIMD_END
