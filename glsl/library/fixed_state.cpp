// The built-in uniforms: their names, their types and their values.
#include "glsl/fixed_state.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <glm/matrix.hpp>

#include "glsl/library/variables.h"

namespace rc::glsl {
namespace {

// A matrix's variant is one of these, plus 1 for its inverse and 2 for its transpose.
enum : int { modelview = 0, projection = 4, modelview_projection = 8, texture_matrix = 12 };
constexpr int front = 0, back = 1, unit_count = limits::texture_units;

constexpr BuiltinUniform uniform_table[] = {
    {"gl_DepthRange", "gl_DepthRangeParameters", 0, 0, {}},
    {"gl_ModelViewMatrix", "mat4", 0, modelview},
    {"gl_ModelViewMatrixInverse", "mat4", 0, modelview + 1},
    {"gl_ModelViewMatrixTranspose", "mat4", 0, modelview + 2},
    {"gl_ModelViewMatrixInverseTranspose", "mat4", 0, modelview + 3},
    {"gl_ProjectionMatrix", "mat4", 0, projection},
    {"gl_ProjectionMatrixInverse", "mat4", 0, projection + 1},
    {"gl_ProjectionMatrixTranspose", "mat4", 0, projection + 2},
    {"gl_ProjectionMatrixInverseTranspose", "mat4", 0, projection + 3},
    {"gl_ModelViewProjectionMatrix", "mat4", 0, modelview_projection},
    {"gl_ModelViewProjectionMatrixInverse", "mat4", 0, modelview_projection + 1},
    {"gl_ModelViewProjectionMatrixTranspose", "mat4", 0, modelview_projection + 2},
    {"gl_ModelViewProjectionMatrixInverseTranspose", "mat4", 0, modelview_projection + 3},
    {"gl_TextureMatrix", "mat4", unit_count, texture_matrix},
    {"gl_TextureMatrixInverse", "mat4", unit_count, texture_matrix + 1},
    {"gl_TextureMatrixTranspose", "mat4", unit_count, texture_matrix + 2},
    {"gl_TextureMatrixInverseTranspose", "mat4", unit_count, texture_matrix + 3},
    {"gl_NormalMatrix", "mat3"},
    {"gl_NormalScale", "float"},
    {"gl_EyePlaneS", "vec4", unit_count, 0},
    {"gl_EyePlaneT", "vec4", unit_count, 1},
    {"gl_EyePlaneR", "vec4", unit_count, 2},
    {"gl_EyePlaneQ", "vec4", unit_count, 3},
    {"gl_ObjectPlaneS", "vec4", unit_count, 4},
    {"gl_ObjectPlaneT", "vec4", unit_count, 5},
    {"gl_ObjectPlaneR", "vec4", unit_count, 6},
    {"gl_ObjectPlaneQ", "vec4", unit_count, 7},
    {"gl_TextureEnvColor", "vec4", unit_count, 8},
    {"gl_ClipPlane", "vec4", limits::clip_distances, 9},
    {"gl_Point", "gl_PointParameters"},
    {"gl_FrontMaterial", "gl_MaterialParameters", 0, front},
    {"gl_BackMaterial", "gl_MaterialParameters", 0, back},
    {"gl_LightSource", "gl_LightSourceParameters", limits::lights},
    {"gl_LightModel", "gl_LightModelParameters"},
    {"gl_FrontLightModelProduct", "gl_LightModelProducts", 0, front},
    {"gl_BackLightModelProduct", "gl_LightModelProducts", 0, back},
    {"gl_FrontLightProduct", "gl_LightProducts", limits::lights, front},
    {"gl_BackLightProduct", "gl_LightProducts", limits::lights, back},
    {"gl_Fog", "gl_FogParameters"},
};

// Writes one element of one uniform.
struct Slot {
  const FixedState& state;
  int variant;
  int element;
  Word* words;

  const FixedState::Light& light() const { return state.lights[element]; }
  const FixedState::Material& material() const { return state.materials[variant]; }

  template <class Floats>
  void put(const Floats& floats) const {
    std::memcpy(words, &floats, sizeof floats);
  }
};

// A matrix that has no inverse gets the identity.
mat4 inverse_of(const mat4& matrix) {
  const mat4 inverse(glm::inverse(dmat4(matrix)));
  return is_finite(inverse) ? inverse : mat4(1);
}

void put_matrix(const Slot& s) {
  const int kind = s.variant & ~3;
  mat4 matrix = kind == modelview        ? s.state.modelview
                : kind == projection     ? s.state.projection
                : kind == texture_matrix ? s.state.units[s.element].matrix
                                         : s.state.projection * s.state.modelview;
  if ((s.variant & 1) != 0) matrix = inverse_of(matrix);
  s.put((s.variant & 2) != 0 ? glm::transpose(matrix) : matrix);
}

void put_vector(const Slot& s) {
  const FixedState::TextureUnit& unit = s.state.units[s.element];
  s.put(s.variant < 4    ? unit.eye_planes[s.variant]
        : s.variant < 8  ? unit.object_planes[s.variant - 4]
        : s.variant == 8 ? unit.color
                         : s.state.clip_planes[s.element]);
}

mat3 normal_matrix(const Slot& s) { return glm::transpose(mat3(inverse_of(s.state.modelview))); }

vec3 direction_of(const vec3& v) { return v == vec3(0) ? v : glm::normalize(v); }

// Lighting takes alpha from the material alone.
vec4 lit(const vec4& light, const vec4& material) { return {vec3(light * material), material.a}; }

void put_scene_color(const Slot& s) {
  const vec4 color = s.material().emission + s.material().ambient * s.state.ambient;
  s.put(vec4(vec3(color), s.material().diffuse.a));
}

void put_fog_scale(const Slot& s) { s.put(1 / (s.state.fog.end - s.state.fog.start)); }

struct StateRow {
  std::string_view record;  // or the type of a uniform that is no struct
  BuiltinField field;
  void (*write)(const Slot&);
};

// clang-format off
#define RC_PUT(...) [](const Slot& s) { s.put(__VA_ARGS__); }
constexpr StateRow state_table[] = {
  {"mat4", {}, put_matrix},
  {"vec4", {}, put_vector},
  {"mat3", {}, RC_PUT(normal_matrix(s))},
  {"float", {}, RC_PUT(1 / glm::length(normal_matrix(s)[2]))},

  {"gl_DepthRangeParameters", {"near", "float"}, RC_PUT(s.state.depth_range.x)},
  {"gl_DepthRangeParameters", {"far", "float"}, RC_PUT(s.state.depth_range.y)},
  {"gl_DepthRangeParameters", {"diff", "float"},
   RC_PUT(s.state.depth_range.y - s.state.depth_range.x)},

  {"gl_PointParameters", {"size", "float"}, RC_PUT(s.state.point.size)},
  {"gl_PointParameters", {"sizeMin", "float"}, RC_PUT(s.state.point.min_size)},
  {"gl_PointParameters", {"sizeMax", "float"}, RC_PUT(s.state.point.max_size)},
  {"gl_PointParameters", {"fadeThresholdSize", "float"}, RC_PUT(s.state.point.fade_threshold)},
  {"gl_PointParameters", {"distanceConstantAttenuation", "float"},
   RC_PUT(s.state.point.attenuation.x)},
  {"gl_PointParameters", {"distanceLinearAttenuation", "float"},
   RC_PUT(s.state.point.attenuation.y)},
  {"gl_PointParameters", {"distanceQuadraticAttenuation", "float"},
   RC_PUT(s.state.point.attenuation.z)},

  {"gl_MaterialParameters", {"emission", "vec4"}, RC_PUT(s.material().emission)},
  {"gl_MaterialParameters", {"ambient", "vec4"}, RC_PUT(s.material().ambient)},
  {"gl_MaterialParameters", {"diffuse", "vec4"}, RC_PUT(s.material().diffuse)},
  {"gl_MaterialParameters", {"specular", "vec4"}, RC_PUT(s.material().specular)},
  {"gl_MaterialParameters", {"shininess", "float"}, RC_PUT(s.material().shininess)},

  {"gl_LightSourceParameters", {"ambient", "vec4"}, RC_PUT(s.light().ambient)},
  {"gl_LightSourceParameters", {"diffuse", "vec4"}, RC_PUT(s.light().diffuse)},
  {"gl_LightSourceParameters", {"specular", "vec4"}, RC_PUT(s.light().specular)},
  {"gl_LightSourceParameters", {"position", "vec4"}, RC_PUT(s.light().position)},
  {"gl_LightSourceParameters", {"halfVector", "vec4"},
   RC_PUT(vec4(direction_of(direction_of(s.light().position) + vec3(0, 0, 1)), 1))},
  {"gl_LightSourceParameters", {"spotDirection", "vec3"}, RC_PUT(s.light().spot_direction)},
  {"gl_LightSourceParameters", {"spotExponent", "float"}, RC_PUT(s.light().spot_exponent)},
  {"gl_LightSourceParameters", {"spotCutoff", "float"}, RC_PUT(s.light().spot_cutoff)},
  {"gl_LightSourceParameters", {"spotCosCutoff", "float"},
   RC_PUT(static_cast<float>(cos_degrees(s.light().spot_cutoff)))},
  {"gl_LightSourceParameters", {"constantAttenuation", "float"}, RC_PUT(s.light().attenuation.x)},
  {"gl_LightSourceParameters", {"linearAttenuation", "float"}, RC_PUT(s.light().attenuation.y)},
  {"gl_LightSourceParameters", {"quadraticAttenuation", "float"}, RC_PUT(s.light().attenuation.z)},

  {"gl_LightModelParameters", {"ambient", "vec4"}, RC_PUT(s.state.ambient)},
  {"gl_LightModelProducts", {"sceneColor", "vec4"}, put_scene_color},
  {"gl_LightProducts", {"ambient", "vec4"}, RC_PUT(lit(s.light().ambient, s.material().ambient))},
  {"gl_LightProducts", {"diffuse", "vec4"}, RC_PUT(lit(s.light().diffuse, s.material().diffuse))},
  {"gl_LightProducts", {"specular", "vec4"},
   RC_PUT(lit(s.light().specular, s.material().specular))},

  {"gl_FogParameters", {"color", "vec4"}, RC_PUT(s.state.fog.color)},
  {"gl_FogParameters", {"density", "float"}, RC_PUT(s.state.fog.density)},
  {"gl_FogParameters", {"start", "float"}, RC_PUT(s.state.fog.start)},
  {"gl_FogParameters", {"end", "float"}, RC_PUT(s.state.fog.end)},
  {"gl_FogParameters", {"scale", "float"}, put_fog_scale},
};
#undef RC_PUT
// clang-format on

// A program's built-in uniforms, with their names looked up.
struct StateWrites {
  struct Key {
    bool operator==(const Key&) const = default;
  };
  struct Write {
    const StateRow* row;
    int variant;
    int element;
    std::uint32_t first;
  };

  StateWrites(const shader::Linked& program, Key) {
    for (const shader::Uniform& uniform : program.uniforms) {
      const std::string_view name = uniform.name;
      if (!name.starts_with("gl_")) continue;
      const std::string_view stem = name.substr(0, name.find_first_of("[."));
      const std::size_t dot = name.find('.');
      const std::string_view field = dot == name.npos ? "" : name.substr(dot + 1);
      const int index = uniform.name[stem.size()] == '[' ? std::atoi(&name[stem.size() + 1]) : 0;
      const BuiltinUniform& known = *std::ranges::find(uniform_table, stem, &BuiltinUniform::name);
      const StateRow* row = std::ranges::find_if(state_table, [&](const StateRow& candidate) {
        return candidate.record == known.type && candidate.field.name == field;
      });
      for (int i = 0; i < uniform.elements(); ++i) {
        writes.push_back({row, known.variant, index + i, uniform.first + i * uniform.type.words()});
      }
    }
  }

  std::vector<Write> writes;
};

std::shared_ptr<const StateWrites> state_writes_of(const shader::Linked& program) {
  return program.compiled.get<StateWrites>(program, StateWrites::Key{});
}

}  // namespace

std::span<const BuiltinUniform> builtin_uniforms() { return uniform_table; }

std::vector<BuiltinField> builtin_fields(std::string_view record) {
  std::vector<BuiltinField> fields;
  for (const StateRow& row : state_table) {
    if (row.record == record && !row.field.name.empty()) fields.push_back(row.field);
  }
  return fields;
}

bool reads_fixed_state(const shader::Linked& program) {
  return !state_writes_of(program)->writes.empty();
}

void write_fixed_state(const shader::Linked& program, const FixedState& state,
                       std::span<shader::Word> words) {
  const std::shared_ptr<const StateWrites> all = state_writes_of(program);
  for (const StateWrites::Write& write : all->writes) {
    write.row->write({state, write.variant, write.element, &words[write.first]});
  }
}

}  // namespace rc::glsl
