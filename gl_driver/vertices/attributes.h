// A vertex's attributes (section 2.7), each of which is four floats, or the bits of four integers.
#pragma once

#include <array>
#include <bit>
#include <memory>

#include "frame/primitives.h"
#include "gl_driver/api/errors.h"
#include "gl_driver/vertices/arena.h"

namespace rc::gl {

namespace attribute {
using namespace rc::attribute;
inline constexpr int edge_flag = tangent;  // OpenGL has no tangents
inline constexpr int color_index = generic + limits::generic_attributes;
inline constexpr int count = color_index + 1;
}  // namespace attribute

using AttributeSet = unsigned;
using AttributeValues = std::array<vec4, attribute::count>;

constexpr AttributeSet bit(int which) { return 1U << which; }

inline constexpr AttributeSet fixed_attributes = bit(attribute::edge_flag) - 1;
inline constexpr AttributeSet generic_attributes =
    bit(attribute::color_index) - bit(attribute::generic);

// Those that Primitives has a view for.
inline constexpr AttributeSet drawn_attributes = fixed_attributes | generic_attributes;

inline int generic_attribute(GLuint index) {
  require(index < limits::generic_attributes, GL_INVALID_VALUE, "there is no such attribute");
  return attribute::generic + static_cast<int>(index);
}

// The first generic attribute is the position by another name, and has no value of its own.
constexpr int unaliased(int which) {
  return which == attribute::generic ? attribute::position : which;
}

// Whether an integer's whole range stands for [0, 1] or [-1, 1].
constexpr bool is_normalized(int which) {
  return which >= attribute::normal && which <= attribute::secondary_color;
}

template <class Visit>
void for_each_attribute(AttributeSet set, const Visit& visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

// How many of its floats a value needs: the rest are those of (0, 0, 0, 1).
inline int size_needed(int which, const vec4& value) {
  if (which == attribute::fog_coordinate) return 1;
  if (which == attribute::color || value.w != 1 || which >= attribute::generic) return 4;
  return which >= attribute::texcoord && value.z == 0 ? 2 : 3;
}

inline AttributeValues initial_attributes() {
  AttributeValues values;
  values.fill({0, 0, 0, 1});
  values[attribute::normal].z = 1;
  values[attribute::color] = vec4(1);
  values[attribute::edge_flag].x = values[attribute::color_index].x = 1;
  return values;
}

// With room for these attributes. It is in the arena, with a handle that owns nothing, unless it
// has generic ones, whose vector must be destroyed.
inline std::shared_ptr<Primitives> make_primitives(AttributeSet attributes, Arena& memory) {
  if (attributes < bit(attribute::generic))
    return {PrimitivesHandle(), make_in<Primitives>(memory)};
  auto primitives = std::make_shared<Primitives>();
  primitives->generics.resize(std::bit_width(attributes) - attribute::generic);
  return primitives;
}

inline Attribute& view_in(Primitives& primitives, int which) {
  return which < attribute::generic ? primitives.attributes[which]
                                    : primitives.generics[which - attribute::generic].values;
}

}  // namespace rc::gl
