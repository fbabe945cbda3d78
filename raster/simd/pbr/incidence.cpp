// How much of a light reaches each fragment, and from where.
#include "raster/simd/pbr/batch.h"
#include "raster/simd/pbr/brdf.h"

RC_SIMD_BEGIN

void find_incidence(const PbrBatch& batch, std::size_t index, Register& out) {
  const PbrLight light = batch.plan.lights[index];
  const Register* shadow =
      index < limits::lights ? batch.inputs[pbr_input::shadow(index)] : nullptr;
  for (int i = 0; i < batch.count; i += lanes) {
    Vec3 l = broadcast(light.position);
    Float share = shadow != nullptr ? load((*shadow)[0], i) : Float(1.0F);
    if (!light.is_directional) {
      l = l - load_vec3(*batch.inputs[pbr_input::position], i);
      const Float square = max(dot(l, l), tiny);
      const Float inverse = inverse_sqrt(square);
      const Float distance = square * inverse;
      const Float window = max(1.0F - squared(squared(distance * light.inverse_range)), 0.0F);
      const vec3& k = light.attenuation;
      l = l * inverse;
      share = share * window / max(k.x + k.y * distance + k.z * square, 1e-20F);
    }
    if (const auto& spot = light.spot) {
      const Float cosine = -dot(l, broadcast(spot->direction));
      const Float cone = spot->fade ? squared(min((cosine - spot->cutoff) * *spot->fade, 1.0F))
                                    : power(cosine, spot->exponent);
      share = select(cosine >= spot->cutoff, share * cone, 0.0F);
    }
    store(l, out, i);
    store(share, out[3], i);
  }
}

RC_SIMD_END
