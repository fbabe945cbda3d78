// The integer expressions of #if and #line.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glsl/text/lexer.h"

namespace rc::glsl {

// The value of each expression in a line whose macros are expanded, and whose last token is an end.
// A name that is left counts as 0, but for ES it is an error.
std::vector<std::int64_t> evaluate_line(std::span<const Token> line, bool is_es);

}  // namespace rc::glsl
