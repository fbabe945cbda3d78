// The built-in functions that take more than a line.
#pragma once

#include <span>

#include "glsl/library/number.h"

namespace rc::glsl {

// A function with an `out` parameter leaves its value among its arguments.
using Arguments = std::span<Value>;

inline Number floor(const Number& x) { return apply(Opcode::floor, x); }
inline Number sqrt(const Number& x) { return apply(Opcode::sqrt, x); }

// Of one component.
Number abs(const Number& x);
Number trunc(const Number& x);
Number exp(const Number& x);
Number log(const Number& x);
Number pow(const Number& x, const Number& y);
Number asin(const Number& x);
Number acos(const Number& x);
Number atan(const Number& x);
Number atan2(const Number& y, const Number& x);
Number sinh(const Number& x);
Number cosh(const Number& x);
Number tanh(const Number& x);
Number asinh(const Number& x);
Number acosh(const Number& x);
Number atanh(const Number& x);
Number mix(const Number& a, const Number& b, const Number& t);
Number smoothstep(const Number& low, const Number& high, const Number& x);
Number derivative(Opcode opcode, const Number& x);
Number half_of(const Number& x);  // the bits of the nearest 16-bit float
Number from_half(const Number& bits);

// Of vectors and matrices.
Value modf(Arguments x);
Value distance(Arguments x);
Value cross(Arguments x);
Value normalize(Arguments x);
Value faceforward(Arguments x);
Value reflect(Arguments x);
Value refract(Arguments x);
Value outer_product(Arguments x);
Value determinant(Arguments x);
Value inverse(Arguments x);
Value transpose(const Value& matrix, int rows);

// The product of matrices whose inner size is given. A vector is a row on the left, and a column on
// the right.
Value matrix_product(const Value& a, const Value& b, int inner);

}  // namespace rc::glsl
