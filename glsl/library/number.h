// One word of the code that is being built, with operators that follow its type.
#pragma once

#include <optional>
#include <vector>

#include "glsl/tree/types.h"
#include "shader/code/builder.h"

namespace rc::glsl {

using shader::Builder;
using shader::Id;
using shader::Opcode;

class Number {
 public:
  Number(Builder& builder, Id id, Base base) : builder_(&builder), id_(id), base_(base) {}

  // It takes the type of the operand beside it, so that formulas can be written as they are.
  Number(double literal = 0) : literal_(literal) {}

  Builder& builder() const { return *builder_; }
  Id id() const { return id_; }
  Base base() const { return base_; }
  bool is_literal() const { return builder_ == nullptr; }
  std::optional<Word> constant() const { return builder_->constant_of(id_); }

  // `other`, made a constant of this one's type if it is a literal.
  Number like(const Number& other) const;

  Number as_bits_of(Base base) const { return {*builder_, id_, base}; }
  Number to(Base base) const;  // as a constructor converts it

 private:
  Builder* builder_ = nullptr;
  double literal_ = 0;
  Id id_ = Id::none;
  Base base_ = Base::float_;
};

// A matrix goes column by column, and a struct or an array in its order.
using Value = std::vector<Number>;

// A scalar stands for each of a vector's components.
inline const Number& component(const Value& value, std::size_t i) {
  return value[value.size() == 1 ? 0 : i];
}

// The result has the operand's type.
Number apply(Opcode opcode, const Number& a);

Number operator+(const Number& a, const Number& b);
Number operator-(const Number& a, const Number& b);
Number operator*(const Number& a, const Number& b);
Number operator/(const Number& a, const Number& b);
Number operator%(const Number& a, const Number& b);
Number operator<<(const Number& a, const Number& b);
Number operator>>(const Number& a, const Number& b);
Number operator&(const Number& a, const Number& b);
Number operator|(const Number& a, const Number& b);
Number operator^(const Number& a, const Number& b);
Number operator<(const Number& a, const Number& b);
Number operator<=(const Number& a, const Number& b);
Number operator-(const Number& a);
Number operator~(const Number& a);
Number equal(const Number& a, const Number& b);
Number min(const Number& a, const Number& b);
Number max(const Number& a, const Number& b);
Number clamp(const Number& x, const Number& low, const Number& high);

// Two literals are floats.
Number select(const Number& condition, const Number& yes, const Number& no);

// Summed from the left, as fixed function sums a position.
Number dot(const Value& a, const Value& b);

}  // namespace rc::glsl
