// The environment in which a program finds our OpenGL driver in place of the system's.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/run/run_options.h"

namespace rc::cli {

struct Variable {
  std::string name;
  std::string value;
};

// Both throw a BackendError if the driver is not beside this program.
std::filesystem::path driver_library();
std::vector<Variable> driver_settings(const RunOptions& options);

}  // namespace rc::cli
