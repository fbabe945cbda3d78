// OpenGL 1.5, sections 2.11.2 and 2.11.4.
#include "raster/simd/texgen.h"

RC_SIMD_BEGIN
namespace {

RC_INLINE Float component(const Vec3& v, int axis) {
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

RC_INLINE Vec3 reflection(const TexGenInputs& in, int i) {
  const Vec3 ray = normalize(load_vec3(in.eye, i));
  const Vec3 normal = load_vec3(in.unit_normal, i);
  return ray - normal * (2.0F * dot(normal, ray));
}

RC_INLINE Float generate(const TexGen& texgen, int axis, const TexGenInputs& in, int i) {
  switch (texgen.mode) {
    case TexGenMode::object_linear: return distance_to(texgen.plane, load_vec3(in.object, i));
    case TexGenMode::eye_linear: return distance_to(texgen.plane, load_vec3(in.eye, i));
    case TexGenMode::reflection_map: return component(reflection(in, i), axis);
    case TexGenMode::normal_map: return load(in.unit_normal[axis], i);
    case TexGenMode::sphere_map: break;
  }
  const Vec3 half = normalize(reflection(in, i) + Vec3{0.0F, 0.0F, 1.0F});
  return 0.5F * component(half, axis) + 0.5F;
}

}  // namespace

void generate_coordinates(const TextureUnit& unit, const TexGenInputs& inputs, int count,
                          Register& coordinates) {
  for (int i = 0; i < count; i += lanes) {
    Float strq[4] = {load(coordinates[0], i), load(coordinates[1], i), 0.0F, 1.0F};
    for (int axis = 0; axis < 4; ++axis) {
      if (unit.texgen[axis]) strq[axis] = generate(*unit.texgen[axis], axis, inputs, i);
    }
    for (int row = 0; row < 4; ++row) {
      const vec4 m = row_of(unit.matrix, row);
      store(m.x * strq[0] + m.y * strq[1] + m.z * strq[2] + m.w * strq[3], coordinates[row], i);
    }
  }
}

RC_SIMD_END
