#include <bit>

#include "glsl/library/formulas.h"

namespace rc::glsl {
namespace {

template <class Formula>
Value each_of(std::size_t count, const Formula& formula) {
  Value value;
  value.reserve(count);
  for (std::size_t i = 0; i < count; ++i) value.push_back(formula(i));
  return value;
}

int side_of(const Value& square) { return square.size() == 4 ? 2 : square.size() == 9 ? 3 : 4; }

// The determinant of the columns and rows whose bits are set. The builder shares the smaller ones.
Number minor_of(const Value& matrix, unsigned columns, unsigned rows) {
  const int first = std::countr_zero(columns) * side_of(matrix);
  if (std::has_single_bit(columns)) return matrix[first + std::countr_zero(rows)];
  Number sum;
  int terms = 0;
  for (unsigned rest = rows; rest != 0; rest &= rest - 1, ++terms) {
    const int row = std::countr_zero(rest);
    const Number term =
        matrix[first + row] * minor_of(matrix, columns & (columns - 1), rows ^ 1U << row);
    sum = terms == 0 ? term : terms % 2 == 0 ? sum + term : sum - term;
  }
  return sum;
}

}  // namespace

Value modf(Arguments x) {
  x[1] = each_of(x[0].size(), [&](auto i) { return trunc(x[0][i]); });
  return each_of(x[0].size(), [&](auto i) { return x[0][i] - x[1][i]; });
}

// From the origin, if it has one argument.
Value distance(Arguments x) {
  const Value way =
      x.size() == 1 ? x[0] : each_of(x[0].size(), [&](auto i) { return x[0][i] - x[1][i]; });
  return {way.size() == 1 ? abs(way[0]) : sqrt(dot(way, way))};
}

Value cross(Arguments x) {
  return each_of(3, [&](auto i) {
    const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
    const Number forward = x[0][j] * x[1][k];
    return forward - x[0][k] * x[1][j];
  });
}

Value normalize(Arguments x) {
  if (x[0].size() == 1) return {x[0][0] / abs(x[0][0])};
  const Number scale = 1 / sqrt(dot(x[0], x[0]));
  return each_of(x[0].size(), [&](auto i) { return x[0][i] * scale; });
}

Value faceforward(Arguments x) {
  const Number faces = dot(x[2], x[1]) < 0;
  return each_of(x[0].size(), [&](auto i) { return select(faces, x[0][i], -x[0][i]); });
}

Value reflect(Arguments x) {
  const Value &incident = x[0], &normal = x[1];
  const Number twice = dot(normal, incident) * 2;
  return each_of(normal.size(), [&](auto i) { return incident[i] - twice * normal[i]; });
}

Value refract(Arguments x) {
  const Value &incident = x[0], &normal = x[1];
  const Number eta = x[2][0], cosine = dot(normal, incident);
  const Number k = 1 - eta * eta * (1 - cosine * cosine);
  const Number along = eta * cosine + sqrt(k), is_reflected = k < 0;
  return each_of(normal.size(), [&](auto i) {
    return select(is_reflected, 0, eta * incident[i] - along * normal[i]);
  });
}

Value outer_product(Arguments x) { return matrix_product(x[0], x[1], 1); }

Value determinant(Arguments x) {
  const unsigned all = (1U << side_of(x[0])) - 1;
  return {minor_of(x[0], all, all)};
}

Value inverse(Arguments x) {
  const int side = side_of(x[0]);
  const unsigned all = (1U << side) - 1;
  const Number scale = 1 / minor_of(x[0], all, all);
  return each_of(x[0].size(), [&](auto i) {
    const std::size_t column = i / side, row = i % side;
    const Number minor = minor_of(x[0], all ^ 1U << row, all ^ 1U << column);
    return minor * ((column + row) % 2 == 0 ? scale : -scale);
  });
}

Value transpose(const Value& matrix, int rows) {
  const std::size_t columns = matrix.size() / rows;
  return each_of(matrix.size(), [&](auto i) { return matrix[i % columns * rows + i / columns]; });
}

Value matrix_product(const Value& a, const Value& b, int inner) {
  const std::size_t rows = a.size() / inner, columns = b.size() / inner;
  return each_of(rows * columns, [&](auto i) {
    const std::size_t row = i % rows, first = i / rows * inner;
    Number sum = a[row] * b[first];
    for (int k = 1; k < inner; ++k) sum = sum + a[k * rows + row] * b[first + k];
    return sum;
  });
}

}  // namespace rc::glsl
