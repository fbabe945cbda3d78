// The command of a capture, as its pictures record it. Those are shared, so it names no secret, nor
// the user's home or the current folder. It is also the same wherever a project is checked out.
#pragma once

#include <string>

#include "cli/run/run_options.h"

namespace rc::cli {

// The program and its arguments, for a shell.
std::string recorded_command(const RunOptions& options);

// Those of `run` that decide what a frame shows, each with a space in front.
std::string recorded_options(const RunOptions& options);

}  // namespace rc::cli
