#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/options.h"
#include "frame/backend.h"

namespace rc::cli {

// A backend for each worker, made when it is first used.
class Backends {
 public:
  // Makes the first at once, so that a missing driver is reported before any work is done.
  Backends(BackendName name, const Engine& engine);

  Backend& operator[](int worker);

 private:
  BackendName name_;
  std::string simd_;
  std::vector<std::unique_ptr<Backend>> backends_;
};

}  // namespace rc::cli
