// The texture functions, whose names and signatures follow from their samplers' shapes.
#pragma once

#include "glsl/library/functions.h"

namespace rc::glsl {

Overloads lookups_named(std::string_view name, const Dialect& dialect);

// The place of a call's offset among its arguments.
int offset_argument(const Sampling& sampling, SamplerShape shape);

struct LookupCall {
  shader::Lookup lookup;  // but for which sampler
  std::array<Id, shader::lookup_operand::count> operands;
};

LookupCall prepare_lookup(const Function& function, Arguments arguments, Stage stage);

}  // namespace rc::glsl
