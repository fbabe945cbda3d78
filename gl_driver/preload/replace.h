// How this library takes the place of the C library's functions.
//
// Any of them may be called before our constructors, in a signal handler, or inside malloc. So all
// state is constant-initialised, and nothing allocates.
#pragma once

#include <dlfcn.h>
#include <sys/types.h>

#include <atomic>
#include <cstdint>

#include "base/preload_channel.h"

// NOLINTBEGIN(bugprone-macro-parentheses)

// Starts the definition that the program gets for `name`. It has another name in C++, so it need
// not repeat the attributes of the system's declaration, which differ between versions.
#define REPLACE(Result, name, ...)                                                              \
  extern "C" [[gnu::visibility("default")]] Result replaced_##name(__VA_ARGS__) __asm__(#name); \
  Result replaced_##name(__VA_ARGS__)

// The definition that it would have had.
#define REAL(name) REAL_OF_VERSION(name, nullptr)
#define REAL_OF_VERSION(name, version)                        \
  reinterpret_cast<decltype(&::name)>([] {                    \
    static constinit std::atomic<void*> known = nullptr;      \
    return ::rc::preload::next_symbol(known, #name, version); \
  }())

// NOLINTEND(bugprone-macro-parentheses)

namespace rc::preload {

inline void* next_symbol(std::atomic<void*>& known, const char* name, const char* version) {
  if (known == nullptr && version != nullptr) known = dlvsym(RTLD_NEXT, name, version);
  if (known == nullptr) known = dlsym(RTLD_NEXT, name);
  return known;
}

using preload_channel::Setting;
std::int64_t setting(Setting which);

pid_t real_process_id();

}  // namespace rc::preload
