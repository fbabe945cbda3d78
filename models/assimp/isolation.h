// Runs a library that a damaged file can crash or hang, out of harm's way.
//
// The child is this same program, started afresh under the job's name. So there is nothing more to
// install or to find, and nothing is inherited from a process that has threads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rc::models {

// Defining one at namespace scope is all that it takes: in a program that was started under its
// name, the constructor runs the job and exits, before main().
class IsolatedJob {
 public:
  using Work = std::string(std::string request);

  IsolatedJob(const char* name, Work* work);

  struct Limits {
    std::int64_t cpu_seconds;
    std::int64_t bytes;
  };

  enum class Outcome { done, crashed, timed_out, out_of_memory };

  struct Result {
    Outcome outcome;
    std::string reply;
  };

  // Throws an InputError if the child cannot be started, which is no fault of the request.
  Result run(std::string_view request, const Limits& limits) const;

 private:
  const char* name_;
};

}  // namespace rc::models
