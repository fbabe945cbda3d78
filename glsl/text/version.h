// What #version and #extension mean. A line is what follows the directive's name, and then an end.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "glsl/text/dialect.h"
#include "glsl/text/lexer.h"

namespace rc::glsl {

// The line is empty if the source states no version. Errors then point at its start.
Dialect dialect_of(Stage stage, std::span<const Token> line, const CompileOptions& options,
                   const Position& start);

std::string version_line(const Dialect& dialect);

// Those that are predefined.
std::vector<std::pair<std::string, int>> macros_of(const Dialect& dialect);

// Returns the directive as another compiler is to get it.
std::string obey_extension(std::span<const Token> line, Dialect& dialect);

}  // namespace rc::glsl
