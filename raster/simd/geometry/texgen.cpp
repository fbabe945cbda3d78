// OpenGL 1.5, sections 2.11.2 and 2.11.4.
#include "raster/simd/geometry/vertices.h"

#include <algorithm>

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
    case TexGenMode::object_linear: return dot(texgen.plane, load_words(in.object, i));
    case TexGenMode::eye_linear: return dot(texgen.plane, load_words(in.eye, i));
    case TexGenMode::reflection_map: return component(reflection(in, i), axis);
    case TexGenMode::normal_map: return load(in.unit_normal[axis], i);
    case TexGenMode::sphere_map: break;
  }
  const Vec3 half = normalize(reflection(in, i) + Vec3{0.0F, 0.0F, 1.0F});
  return 0.5F * component(half, axis) + 0.5F;
}

}  // namespace

bool needs_normals(const CoordinatePlan& plan) {
  return std::ranges::any_of(plan.texgen, [](const std::optional<TexGen>& texgen) {
    return texgen && texgen->mode != TexGenMode::object_linear &&
           texgen->mode != TexGenMode::eye_linear;
  });
}

void generate_coordinates(const CoordinatePlan& plan, const TexGenInputs& inputs, int count,
                          Register& coordinates) {
  for (int axis = 0; axis < 4; ++axis) {
    if (!plan.texgen[axis]) continue;
    const TexGen texgen = *plan.texgen[axis];
    for (int i = 0; i < count; i += lanes)
      store(generate(texgen, axis, inputs, i), coordinates[axis], i);
  }
  const mat4 matrix = plan.matrix;
  for (int i = 0; i < count; i += lanes) store(matrix * load_words(coordinates, i), coordinates, i);
}

RC_SIMD_END
