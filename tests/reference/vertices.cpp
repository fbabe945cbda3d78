#include "tests/reference/vertices.h"

#include <glm/matrix.hpp>

namespace rc::reference {
namespace {

struct Attributes {
  dvec4 position;
  dvec3 normal;
  dvec4 tangent, color, secondary_color;
  std::optional<double> fog_coordinate;
  std::array<dvec4, limits::texture_units> texcoords;
};

Attributes attributes_of(const Draw& draw, std::size_t index) {
  const Primitives& from = *draw.primitives;
  const auto* fixed = std::get_if<FixedFunction>(&draw.state->shading);
  const auto read = [&](const Attribute& attribute, const vec4& fallback = {0, 0, 0, 1}) {
    return dvec4(attribute ? attribute[index] : fallback);
  };
  Attributes result{
      .position = read(from.attributes[attribute::position]),
      .normal = read(from.attributes[attribute::normal], {0, 0, 1, 0}),
      .tangent = read(from.attributes[attribute::tangent]),
      .color = read(from.attributes[attribute::color], fixed != nullptr ? fixed->color : vec4(1)),
      .secondary_color = read(from.attributes[attribute::secondary_color])};
  if (from.attributes[attribute::fog_coordinate])
    result.fog_coordinate = read(from.attributes[attribute::fog_coordinate]).x;
  for (int set = 0; set < limits::texture_units; ++set) {
    result.texcoords[set] = read(from.attributes[attribute::texcoord + set]);
  }
  return result;
}

dmat4 magnitudes_of(const dmat4& m) {
  return {glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2]), glm::abs(m[3])};
}

// Section 2.11.3.
dvec3 eye_normal(const dvec3& normal, const glm::dmat3& inverse, NormalScaling scaling) {
  const dvec3 transformed = normal * inverse;
  if (scaling == NormalScaling::normalize) return unit(transformed);
  if (scaling == NormalScaling::none) return transformed;
  return transformed / glm::length(glm::transpose(inverse)[2]);
}

// Section 2.11.4.
double generated(const TexGen& texgen, int axis, const dvec4& object, const Vertex& vertex) {
  const dvec3 u = unit(vertex.eye), n = vertex.normal;
  const dvec3 r = u - 2.0 * n * glm::dot(n, u);
  switch (texgen.mode) {
    case TexGenMode::object_linear: return glm::dot(dvec4(texgen.plane), object);
    case TexGenMode::eye_linear: return glm::dot(dvec4(texgen.plane), vertex.eye);
    case TexGenMode::reflection_map: return r[axis];
    case TexGenMode::normal_map: return n[axis];
    case TexGenMode::sphere_map: break;
  }
  return r[axis] / (2 * glm::length(r + dvec3(0, 0, 1))) + 0.5;
}

std::vector<dvec4> texcoords_of(const Shading& shading, const Attributes& in,
                                const Vertex& vertex) {
  const auto* fixed = std::get_if<FixedFunction>(&shading);
  if (fixed == nullptr) return {in.texcoords[0]};
  std::vector<dvec4> all;
  for (const TextureUnit& unit : fixed->units) {
    dvec4 strq = in.texcoords[unit.uv_set];
    for (int axis = 0; axis < 4; ++axis) {
      if (unit.texgen[axis]) strq[axis] = generated(*unit.texgen[axis], axis, in.position, vertex);
    }
    all.push_back(dmat4(unit.matrix) * strq);
  }
  return all;
}

// Section 3.3.
double derived_size(const PointRasterization& points, double d) {
  const double size = points.size / std::sqrt(glm::dot(dvec3(points.attenuation), {1, d, d * d}));
  return std::clamp<double>(size, points.min_size, points.max_size);
}

}  // namespace

std::vector<Vertex> process_vertices(const Draw& draw, const Precision& precision) {
  const DrawState& state = *draw.state;
  const dmat4 modelview(draw.modelview), projection(draw.projection);
  const dmat4 magnitudes = magnitudes_of(projection) * magnitudes_of(modelview);
  const glm::dmat3 linear(modelview), inverse(glm::inverse(modelview));
  std::vector<Vertex> vertices(draw.primitives->vertex_count);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Attributes in = attributes_of(draw, i);
    Vertex& v = vertices[i];
    v.eye = modelview * in.position;
    v.clip = projection * v.eye;
    v.clip_error = magnitudes * glm::abs(in.position) * precision.arithmetic;
    v.normal = {eye_normal(in.normal, inverse, state.normals), 0};
    v.tangent = {unit(linear * dvec3(in.tangent)), 0};
    v.bitangent = {unit(linear * glm::cross(in.normal, dvec3(in.tangent)) * in.tangent.w), 0};
    v.texcoords = texcoords_of(state.shading, in, v);
    v.fog_distance = in.fog_coordinate ? std::abs(*in.fog_coordinate) : v.eye.z;
    v.point_size = derived_size(state.points, std::abs(v.eye.z));
    v.color = clamped(Color(in.color));
    v.lit.fill({v.color, {clamped(Color(in.secondary_color)), 0}});
    if (lighting_of(state.shading) == nullptr || lights_fragments(state.shading)) continue;
    for (const bool is_back : {false, true}) {
      v.lit[is_back] = light(state.shading, {v.eye, v.normal, v.color, is_back}, precision);
    }
  }
  return vertices;
}

}  // namespace rc::reference
