// The types of the intermediate form, and its one table of operations.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/enum.h"
#include "base/limits.h"

namespace rc::shader {

// What a value holds for each fragment.
//
//   color       four channels from 0 to 1, in 15-bit fixed point
//   color_pair  a primary colour and a secondary one
//   weights     the perspective-correct barycentric weights of vertices 1 and 2
//   lod         a level of detail, after its texture's bias and limits
//   outputs     all that a user's fragment shader gave
RC_ENUM(Type, none, scalar, vec2, vec3, vec4, color, color_pair, weights, lod, outputs)

// 0 unless the type is made of floats.
constexpr int float_count(Type type) { return type <= Type::vec4 ? static_cast<int>(type) : 0; }

// A longer vector serves for a shorter one, and a pair of colours for its first.
constexpr bool serves_as(Type type, Type wanted) {
  if (float_count(wanted) > 0) return float_count(type) >= float_count(wanted);
  return type == wanted || (type == Type::color_pair && wanted == Type::color);
}

// What an instruction's index counts: the program's varyings, the components of its last operand,
// the pass's colour attachments, a shader's ports, or a list among the draw's uniforms. A flag is 0
// or 1.
RC_ENUM(Index, none, varying, component, attachment, flag, color, texture, shadow, note, port)

// X(name, result, index, operands...). An operation whose result is `none` is an effect, which is
// never dropped or shared. One that reads a varying may give any type that serves as its result.
// clang-format off
#define RC_SHADER_OPERATIONS(X)                                                                    \
  /* Inputs */                                                                                     \
  X(uniform,             color,      color,      none)                                             \
  X(destination,         color,      attachment, none)                                             \
  X(destination_floats,  vec4,       attachment, none)                                             \
  X(barycentrics,        weights,    none,       none)                                             \
  X(interpolate,         scalar,     varying,    weights)                                          \
  X(interpolate_colors,  color,      varying,    weights)                                          \
  X(flat_colors,         color,      varying,    none)                                             \
  /* Coordinates: (s, t, r) / q; a point's own, or else the second operand; (s, t, face, lod) */   \
  X(project,             vec3,       none,       vec4)                                             \
  X(sprite,              vec3,       none,       weights, vec2)                                    \
  X(project_to_cube,     vec4,       texture,    vec3)                                             \
  /* The longer side of a pixel in a texture, as (ds, dt, lookups along it, lod of each) */        \
  X(footprint,           vec4,       texture,    vec2)                                             \
  /* From the change of coordinates across a quad, and from w */                                   \
  X(implicit_lod,        lod,        texture,    vec2)                                             \
  X(explicit_lod,        lod,        texture,    vec4)                                             \
  /* Without a level of detail, the texture is magnified. The second also takes a footprint */     \
  X(sample,              color,      texture,    vec2, maybe(lod))                                 \
  X(sample_along,        color,      texture,    vec2, lod, vec4)                                  \
  /* Normal, tangent, bitangent, texel; the flag flips green */                                    \
  X(perturb_normal,      vec3,       flag,       vec3, vec3, vec3, color)                          \
  X(face_viewer,         vec3,       none,       vec3)                                             \
  /* Position, normal; gives the share of a light that arrives */                                  \
  X(shadow,              scalar,     shadow,     vec3, vec3)                                       \
  /* Position, normal, vertex colour, normal without bumps */                                      \
  X(light,               color_pair, none,       vec3, vec3, maybe(color), maybe(vec3))            \
  /* Vertex colour; position, normal, the coat's, tangent, bitangent; each shadow; each map */     \
  X(pbr,                 color,      none,       maybe(color), maybe(vec3, 5),                     \
                                                 maybe(scalar, limits::lights), maybe(color, 17))  \
  /* A user's shader; one of its outputs; z in eye space, from its depth */                        \
  X(shade,               outputs,    none,       maybe(weights))                                   \
  X(shader_color,        color,      port,       outputs)                                          \
  X(shader_words,        vec4,       port,       outputs)                                          \
  X(shader_eye,          vec3,       none,       outputs)                                          \
  /* From a distance, (1 - f, 1 - f, 1 - f, 0); from a point's size, (1, 1, 1, coverage) */        \
  X(fog,                 color,      none,       scalar)                                           \
  X(antialias,           color,      none,       scalar)                                           \
  /* Arithmetic, which clamps. `merge` takes RGB and then alpha; a mix goes from, to, by */        \
  X(secondary,           color,      none,       color_pair)                                       \
  X(alpha_of,            color,      none,       color)                                            \
  X(invert,              color,      none,       color)                                            \
  X(merge,               color,      none,       color, color)                                     \
  X(multiply,            color,      none,       color, color)                                     \
  X(add,                 color,      none,       color, color)                                     \
  X(add_signed,          color,      none,       color, color)                                     \
  X(subtract,            color,      none,       color, color)                                     \
  X(minimum,             color,      none,       color, color)                                     \
  X(maximum,             color,      none,       color, color)                                     \
  X(dot3,                color,      none,       color, color)                                     \
  X(mix,                 color,      none,       color, color, color)                              \
  X(mix_by_alpha,        color,      none,       color, color, color)                              \
  X(logic_op,            color,      none,       color, color)                                     \
  /* For attachments that are not rgba8. The flag clamps from -1, not 0. A blend is unclamped, */  \
  /* and takes the source, the destination and the second source */                                \
  X(to_floats,           vec4,       none,       color)                                            \
  X(clamp_floats,        vec4,       flag,       vec4)                                             \
  X(opaque_floats,       vec4,       none,       vec4)                                             \
  X(blend_floats,        vec4,       attachment, vec4, vec4, vec4)                                 \
  /* Tests */                                                                                      \
  X(discard_uncovered,   none,       none,       color)                                            \
  X(shader_discard,      none,       none,       outputs)                                          \
  X(alpha_to_coverage,   none,       none,       color)                                            \
  X(alpha_test,          none,       none,       color)                                            \
  X(late_depth_stencil,  none,       none,       none)                                             \
  X(shader_depth_stencil, none,      none,       outputs)                                          \
  /* Outputs. A normal and z in eye space are given, or else they are a varying as it is */        \
  X(store,               none,       attachment, color)                                            \
  X(store_words,         none,       attachment, vec4)                                             \
  X(store_by_logic_op,   none,       attachment, vec4)                                             \
  X(store_clear_value,   none,       attachment, none)                                             \
  X(store_gbuffer,       none,       component,  vec3, vec3)                                       \
  X(interpolate_gbuffer, none,       varying,    weights)                                          \
  /* Tell a probe a colour, floats, or a lookup's coordinates, texel and level of detail */        \
  X(record,              none,       note,       maybe(scalar), maybe(color), maybe(lod))
// clang-format on

#define RC_NAME_OF_OPERATION(name, ...) name,
enum class Op : std::uint8_t { RC_SHADER_OPERATIONS(RC_NAME_OF_OPERATION) };
#undef RC_NAME_OF_OPERATION

// A run of an operation's operands that have one type.
struct Parameter {
  constexpr Parameter(Type its_type = Type::none, int run = 1, bool may_be_absent = false)
      : type(its_type), count(its_type == Type::none ? 0 : run), is_optional(may_be_absent) {}

  Type type;
  int count;
  bool is_optional;
};

struct Operation {
  std::string_view name;
  Type result;
  Index index;
  std::array<Parameter, 4> parameters;

  constexpr bool is_effect() const { return result == Type::none; }

  constexpr int operand_count() const {
    int count = 0;
    for (const Parameter& parameter : parameters) count += parameter.count;
    return count;
  }
};

inline constexpr auto operations = [] {
  using enum Type;
  const auto maybe = [](Type type, int count = 1) { return Parameter(type, count, true); };
#define RC_ROW_OF_OPERATION(name, result, index, ...) \
  Operation{#name, result, Index::index, {__VA_ARGS__}},
  return std::array{RC_SHADER_OPERATIONS(RC_ROW_OF_OPERATION)};
#undef RC_ROW_OF_OPERATION
}();

constexpr const Operation& operation_of(Op op) { return operations[static_cast<int>(op)]; }

constexpr bool reads_destination(Op op) {
  return op == Op::destination || op == Op::destination_floats || op == Op::store_by_logic_op;
}

inline constexpr int most_operands = operation_of(Op::pbr).operand_count();

}  // namespace rc::shader
