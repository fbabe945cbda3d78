// The environment in which a program finds our OpenGL driver in place of the system's.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "cli/run/run_options.h"

namespace rc::cli {

struct Variable {
  std::string name;
  std::string value;
};

// These throw a BackendError if the driver is not beside this program.
std::filesystem::path driver_library();
std::vector<Variable> driver_settings(const RunOptions& options);

// Those that give a child of this process the capture's clocks and random numbers. `x_server` is
// the process of its display, or 0.
std::vector<Variable> preload_settings(const RunOptions& options, pid_t x_server);

void set_variables(const std::vector<Variable>& variables);

}  // namespace rc::cli
