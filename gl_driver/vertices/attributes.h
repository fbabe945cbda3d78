// A vertex's attributes (section 2.7), each of which is four floats.
#pragma once

#include <array>
#include <bit>

#include "frame/primitives.h"

namespace rc::gl {

namespace attribute {
using namespace rc::attribute;
inline constexpr int edge_flag = tangent;  // OpenGL has no tangents
inline constexpr int color_index = edge_flag + 1;
inline constexpr int count = color_index + 1;
}  // namespace attribute

using AttributeSet = unsigned;
using AttributeValues = std::array<vec4, attribute::count>;

constexpr AttributeSet bit(int which) { return 1U << which; }

// Whether an integer's whole range stands for [0, 1] or [-1, 1].
constexpr bool is_normalized(int which) {
  return which >= attribute::normal && which <= attribute::secondary_color;
}

// Those that Primitives has a view for.
inline constexpr AttributeSet drawn_attributes = bit(attribute::edge_flag) - 1;

template <class Visit>
void for_each_attribute(AttributeSet set, const Visit& visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

// How many of its floats a value needs: the rest are those of (0, 0, 0, 1).
inline int size_needed(int which, const vec4& value) {
  if (which == attribute::fog_coordinate) return 1;
  if (which == attribute::color || value.w != 1) return 4;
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

}  // namespace rc::gl
