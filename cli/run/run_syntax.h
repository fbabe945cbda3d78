#pragma once

#include "cli/arguments/syntax.h"

namespace rc::cli {

Syntax run_syntax(RunOptions& options);

// Takes the program and its arguments off the end, so that they are never read as ours. They start
// after `--`, or at the first word that is neither an option nor its value.
void take_program(std::vector<std::string>& arguments, RunOptions& options);

}  // namespace rc::cli
