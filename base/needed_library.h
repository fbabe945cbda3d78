#pragma once

#include <string>

#include "base/errors.h"
#include "base/shared_library.h"

namespace rc {

// A library that only some formats need. A struct derived from this lists the functions that it
// uses, each as a member: RC_FUNCTION(name).
struct NeededLibrary : SharedLibrary {
  explicit NeededLibrary(const char* soname) : SharedLibrary(soname) {
    if (*this) return;
    throw InputError("this format needs " + std::string(soname) + "; install it (" + error() + ")");
  }
};

#define RC_FUNCTION(name) decltype(&::name) name = find<decltype(&::name)>(#name)  // NOLINT

}  // namespace rc
