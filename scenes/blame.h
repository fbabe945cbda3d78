#pragma once

#include <string>
#include <string_view>

#include "base/errors.h"

namespace rc {

[[noreturn]] inline void fail_at(std::string_view place, std::string_view problem) {
  throw InputError(std::string(place).append(": ").append(problem));
}

// Runs `action`, and puts `place` in front of any InputError from it.
template <class Action>
decltype(auto) blame_place(std::string_view place, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    fail_at(place, error.what());
  }
}

}  // namespace rc
