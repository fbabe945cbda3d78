#pragma once

#include <string>

namespace rc::cli {

// Where several apply, the highest wins.
enum class ExitCode { done, different, bad_input, cannot_write, no_backend };

struct Failure {
  ExitCode code = ExitCode::done;
  std::string message;
};

// The exception that is being handled.
Failure current_failure();

}  // namespace rc::cli
