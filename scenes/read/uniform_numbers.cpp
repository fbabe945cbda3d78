#include "scenes/read/uniform_numbers.h"

#include <cmath>

#include "scenes/read/values.h"

namespace rc {
namespace {

double read_scalar(const Node& node, shader::Scalar scalar) {
  if (scalar == shader::Scalar::float_) return node.number();
  if (scalar == shader::Scalar::bool_) return node.boolean() ? 1 : 0;
  const double lowest = scalar == shader::Scalar::uint ? 0 : -0x1p31;
  const double value = Range{lowest, lowest + 0x1p32 - 1}.read(node);
  if (value != std::floor(value)) node.fail_expecting("a whole number");
  return value;
}

}  // namespace

Animated<Numbers> read_numbers(const Node& node, const shader::DataType& type) {
  if (node.is_object()) {
    return read_keys<Numbers>(node, [&](const Node& value) { return read_numbers(value, type); });
  }
  if (type.words() == 1) return Numbers{read_scalar(node, type.scalar)};
  if (node.is_string() && type.scalar == shader::Scalar::float_ && type.columns == 1 &&
      type.rows >= 3) {
    const dvec4 color = read_color(node).initial();
    return Numbers(&color.r, type.rows);
  }
  const char* of_what = type.columns > 1                       ? "rows"
                        : type.scalar == shader::Scalar::bool_ ? "booleans"
                                                               : "numbers";
  Animated<Numbers> numbers(Numbers(type.words()));
  std::size_t row = 0;
  for (const Node& part : node.list(type.rows, type.rows, of_what)) {
    const std::slice places(row++, type.columns, type.rows);
    numbers.drive(read_numbers(part, {type.scalar, type.columns}),
                  [places](Numbers& whole, const Numbers& values) { whole[places] = values; });
  }
  return numbers;
}

Animated<Numbers> read_array(const Node& node, const shader::Uniform& uniform) {
  if (node.is_object())
    return read_keys<Numbers>(node, [&](const Node& value) { return read_array(value, uniform); });
  const std::size_t size = uniform.type.words();
  Animated<Numbers> numbers(Numbers(uniform.array_size * size));
  std::size_t element = 0;
  for (const Node& value : node.list(uniform.array_size, uniform.array_size, "elements")) {
    const std::slice places(element++ * size, size, 1);
    numbers.drive(read_numbers(value, uniform.type),
                  [places](Numbers& whole, const Numbers& part) { whole[places] = part; });
  }
  return numbers;
}

}  // namespace rc
