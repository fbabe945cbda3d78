#pragma once

#include <string>

#include "base/errors.h"

namespace rc::cli {

// Where several apply, the highest wins.
enum class ExitCode { done, different, bad_input, cannot_write, no_backend };

// What is wrong with a batch as a whole, and so ends it at once.
struct BatchError : InputError {
  using InputError::InputError;
};

struct Failure {
  ExitCode code = ExitCode::done;
  std::string message;
};

// The exception that is being handled.
Failure current_failure();

}  // namespace rc::cli
