// Against OpenGL 1.5, section 2.11.4, written out here in double precision.
#include <glm/matrix.hpp>

#include "tests/raster/frames.h"

namespace rc::test {
namespace {

double reference_texgen(const TexGen& texgen, int axis, dvec4 object, dvec4 eye, dvec3 normal) {
  const dvec3 u = glm::normalize(dvec3(eye));
  const dvec3 r = u - 2 * glm::dot(normal, u) * normal;
  const double m = 2 * std::sqrt(r.x * r.x + r.y * r.y + (r.z + 1) * (r.z + 1));
  switch (texgen.mode) {
    case TexGenMode::object_linear: return glm::dot(dvec4(texgen.plane), object);
    case TexGenMode::eye_linear: return glm::dot(dvec4(texgen.plane), eye);
    case TexGenMode::sphere_map: return r[axis] / m + 0.5;
    case TexGenMode::reflection_map: return r[axis];
    case TexGenMode::normal_map: break;
  }
  return normal[axis];
}

bool can_generate(TexGenMode mode, int axis) {
  return mode <= TexGenMode::eye_linear || axis < (mode == TexGenMode::sphere_map ? 2 : 3);
}

}  // namespace

TEST_CASE("generated coordinates follow the specification, through the matrix and q") {
  Random random(13);
  for (int i = 0; i < 400; ++i) {
    Draw draw;
    const dvec3 axis = glm::normalize(dvec3(random.vector<3>(-1, 1)));
    draw.modelview = rotation(random.real(0, 360), axis);
    for (int c = 0; c < 3; ++c) {
      draw.modelview[c] *= random.real(0.5F, 2) * (random.chance(0.2F) ? -1 : 1);
    }
    draw.modelview[3] = vec4(random.vector<3>(-3, 3), 1);
    const vec3 position = random.vector<3>(-1, 1);
    const vec3 normal = random.vector<3>(-1, 1);
    const vec2 uv = random.vector<2>();
    // A projection that puts vertex 0 on the pixel's centre, at the corner that owns it.
    draw.primitives =
        primitives_of({.positions = {position, position + vec3(1, 0, 0), position + vec3(0, 1, 0)},
                       .normals = {normal, normal, normal},
                       .uvs = {uv, uv, uv},
                       .indices = {0, 1, 2}});
    dmat4 centring(1);
    centring[3] = dvec4(-position, 1);
    draw.projection = centring * glm::inverse(dmat4(draw.modelview));

    const dvec4 object(position, 1);
    const dvec4 eye = dmat4(draw.modelview) * object;
    const dvec3 eye_normal =
        glm::normalize(glm::transpose(glm::inverse(glm::dmat3(draw.modelview))) * dvec3(normal));
    TextureUnit unit{.texture = solid_texture(Rgba8(255))};
    dvec4 strq(uv, 0, 1);
    for (int c = 0; c < 4; ++c) {
      const TexGen texgen{random.value<TexGenMode>(), random.vector<4>(-1, 1)};
      if (random.chance(0.2F) || !can_generate(texgen.mode, c)) continue;
      unit.texgen[c] = texgen;
      strq[c] = reference_texgen(texgen, c, object, eye, eye_normal);
    }
    for (int c = 0; c < 4 && i % 2 == 0; ++c) unit.matrix[c] = random.vector<4>(-1, 1);
    strq = dmat4(unit.matrix) * strq;
    draw.state.edit().shading = FixedFunction{.units = {unit}};

    const vec3 actual = only_fragment(draw).lookups.at(0).coordinates;
    CAPTURE(i);
    const double margin = 1e-4 * (1 + std::abs(actual.s) + std::abs(actual.t));
    CHECK(actual.s * strq.q == Approx(strq.s).margin(margin));
    CHECK(actual.t * strq.q == Approx(strq.t).margin(margin));
  }
}

}  // namespace rc::test
