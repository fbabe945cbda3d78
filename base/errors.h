// What the libraries throw. A message says where, what, and what to do.
#pragma once

#include <stdexcept>

namespace rc {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Bad usage, scene or asset.
struct InputError : Error {
  using Error::Error;
};

// The output could not be written.
struct OutputError : Error {
  using Error::Error;
};

// The backend is missing, or lacks something that the frame needs.
struct BackendError : Error {
  using Error::Error;
};

}  // namespace rc
