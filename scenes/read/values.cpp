#include "scenes/read/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/matrix.hpp>

#include "base/limits.h"

namespace rc {
namespace {

dvec4 read_hex_color(const Node& node) {
  const std::string& text = node.string();
  const char* end = text.data() + text.size();
  std::uint32_t bits = 0;
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
      std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
    node.fail_expecting(R"(a colour, "#rrggbb" or "#rrggbbaa")");
  }
  if (text.size() == 7) bits = bits << 8 | 0xFF;
  return dvec4(bits >> 24, bits >> 16 & 0xFF, bits >> 8 & 0xFF, bits & 0xFF) / 255.0;
}

}  // namespace

double Range::read(const Node& node) const {
  const double value = node.number();
  if (is_open ? value > lowest && value < highest : value >= lowest && value <= highest) {
    return value;
  }
  if (std::isinf(highest)) {
    node.fail_expecting(fmt::format("a number {} {}", is_open ? "above" : "of at least", lowest));
  }
  node.fail_expecting(is_open ? fmt::format("a number above {} and below {}", lowest, highest)
                              : fmt::format("a number from {} to {}", lowest, highest));
}

Animated<double> Range::operator()(const Node& node) const {
  return node.is_object() ? read_keys<double>(node, *this) : read(node);
}

int read_integer(const Node& node, int lowest, int highest) {
  const double value = node.number();
  if (value != std::floor(value) || value < lowest || value > highest) {
    node.fail_expecting(fmt::format("a whole number from {} to the limit of {}", lowest, highest));
  }
  return static_cast<int>(value);
}

int read_one_of(const Node& node, std::initializer_list<int> values) {
  std::string list;
  for (const int& value : values) {
    if (node.number() == value) return value;
    if (!list.empty()) list += &value == values.end() - 1 ? " or " : ", ";
    list += std::to_string(value);
  }
  node.fail_expecting(list);
}

ivec2 read_integer_pair(const Node& node, int lowest, int highest) {
  const std::vector<Node> pair = node.list(2, 2, "whole numbers");
  return {read_integer(pair[0], lowest, highest), read_integer(pair[1], lowest, highest)};
}

ivec2 read_texture_size(const Node& node) {
  return read_integer_pair(node, 1, limits::texture_side);
}

bool read_switch(const Node& node) {
  if (!node.is_boolean() && !node.is_object())
    node.fail_expecting("true, false or an object in { }");
  return node.is_object() || node.boolean();
}

std::string read_name_or_index(const Node& node) {
  if (node.is_string()) return node.string();
  if (!node.is_number()) node.fail_expecting("a name or an index");
  return std::to_string(read_integer(node, 0, std::numeric_limits<int>::max()));
}

dvec4 read_fixed_vector(const Node& node, std::size_t length) {
  dvec4 vector(0);
  int i = 0;
  for (const Node& number : node.list(length, length, "numbers")) vector[i++] = number.number();
  return vector;
}

vec4 read_fixed_color(const Node& node) {
  const Animated<dvec4> color = read_color(node);
  if (color.moves()) node.fail("this colour cannot have keys");
  return color.initial();
}

Animated<int> read_byte(const Node& node) {
  if (!node.is_object()) return read_integer(node, 0, 255);
  Animated<int> byte;
  byte.drive(Range{0, 255}(node), [](int& whole, double part) { whole = std::lround(part); });
  return byte;
}

Animated<dvec4> read_vec2(const Node& node) {
  if (node.is_object()) return read_keys<dvec4>(node, read_vec2);
  return read_elements(node.list(2, 2, "numbers"), dvec4(0), any_number);
}

Animated<dvec4> read_vec3(const Node& node) {
  if (node.is_object()) return read_keys<dvec4>(node, read_vec3);
  return read_elements(node.list(3, 3, "numbers"), dvec4(0), any_number);
}

Animated<dvec4> read_vec4(const Node& node) {
  if (node.is_object()) return read_keys<dvec4>(node, read_vec4);
  return read_elements(node.list(4, 4, "numbers"), dvec4(0), any_number);
}

Animated<dvec4> read_scale(const Node& node) {
  if (node.is_object()) return read_keys<dvec4>(node, read_scale);
  return node.is_number() ? dvec4(node.number()) : read_vec3(node);
}

Animated<dvec4> read_color(const Node& node) {
  if (node.is_object()) return read_keys<dvec4>(node, read_color);
  if (node.is_string()) return read_hex_color(node);
  return read_elements(node.list(3, 4, "numbers, or \"#rrggbb\""), dvec4(1), zero_to_one);
}

Animated<dmat4> read_matrix(const Node& node) {
  if (node.is_object()) return read_keys<dmat4>(node, read_matrix);
  Animated<dmat4> matrix;
  matrix.drive(read_elements(node.list(4, 4, "rows"), dmat4(1), read_vec4),
               [](dmat4& columns, const dmat4& rows) { columns = glm::transpose(rows); });
  return matrix;
}

}  // namespace rc
