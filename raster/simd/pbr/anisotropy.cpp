// KHR_materials_anisotropy: the direction in which highlights are stretched.
#include "raster/simd/pbr/batch.h"
#include "raster/simd/pbr/brdf.h"

RC_SIMD_BEGIN

void find_grain(PbrBatch& batch) {
  const vec2 turn = batch.plan.anisotropy_turn;
  const bool has_map = batch.input(PbrRole::anisotropy) != nullptr;
  for (int i = 0; i < batch.count; i += lanes) {
    const Float x = batch.scalar(2, PbrRole::anisotropy, red, i) - 1.0F;
    const Float y = has_map ? batch.scalar(2, PbrRole::anisotropy, green, i) - 1.0F : Float(0.0F);
    const auto axis = [&](std::size_t input)
                          RC_LAMBDA { return normalize(load_vec3(*batch.inputs[input], i)); };
    const Vec3 direction = axis(pbr_input::tangent) * (x * turn.x - y * turn.y) +
                           axis(pbr_input::bitangent) * (x * turn.y + y * turn.x);
    const Vec3 n = load_vec3(batch.base.normal, i);
    store(normalize(direction - n * dot(n, direction)), batch.grain, i);
    store(batch.scalar(batch.plan.factors.anisotropy, PbrRole::anisotropy, blue, i), batch.grain[3],
          i);
  }
}

// A groove has every normal that is square to it. The one nearest to the eye mirrors the most.
void bend_along_grain(const PbrBatch& batch, Lobe& bent) {
  for (int i = 0; i < batch.count; i += lanes) {
    const Vec3 n = load_vec3(batch.base.normal, i);
    const Vec3 v = load_vec3(batch.view, i);
    const Vec3 groove = cross(n, load_vec3(batch.grain, i));
    const Float roughness = load(batch.base.roughness, i);
    const Float unbent = squared(squared(1.0F - load(batch.grain[3], i) * (1.0F - roughness)));
    store(normalize(lerp(normalize(v - groove * dot(groove, v)), n, unbent)), bent.normal, i);
    store(roughness, bent.roughness, i);
  }
}

RC_SIMD_END
